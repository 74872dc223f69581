export { ConnectApp } from "@/features/apps/ConnectApp";
