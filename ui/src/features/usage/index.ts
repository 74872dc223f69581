export { UsagePage } from "@/features/usage/UsagePage";
