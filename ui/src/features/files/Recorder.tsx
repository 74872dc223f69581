import { Mic, Square, Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton, toast } from "@/components";
import { attach } from "@/features/files/attached";
import { t } from "@/features/files/strings";

/** Just inside what the server takes. */
const LONGEST_SECONDS = 15 * 60 - 5;

const asClock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

interface RecorderProps {
  chatId: number;
  recorder?: MediaRecorder;
  setRecorder: (recorder?: MediaRecorder) => void;
}

/** Resolves once what was recorded is in the tray. */
export function finishRecording(recorder: MediaRecorder): Promise<unknown> {
  return new Promise((resolve) => {
    recorder.addEventListener("stop", resolve);
    recorder.stop();
  });
}

/** A finished recording goes into the tray, to be heard before it is sent. So does one that leaving the chat ends. */
export function Recorder({ chatId, recorder, setRecorder }: RecorderProps) {
  const [seconds, setSeconds] = useState(0);
  const state = useRef<"idle" | "asking" | "gone">("idle");
  useEffect(
    () => () => {
      state.current = "gone";
    },
    [],
  );

  async function start() {
    if (state.current !== "idle") return;
    if (!isSecureContext) return toast(t("needsHttps"), "danger");
    state.current = "asking";
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error: Error) => {
      toast(t(error.name === "NotAllowedError" ? "microphoneRefused" : "noMicrophone"), "danger");
    });
    const release = () => microphone?.getTracks().map((track) => track.stop());
    if (state.current !== "asking") return release();
    state.current = "idle";
    if (!microphone) return;
    const started = new MediaRecorder(microphone);
    started.ondataavailable = ({ data }) => data.size > 0 && attach(chatId, [new File([data], t("voice"))]);
    started.onstop = () => {
      release();
      setRecorder(undefined);
    };
    started.start();
    setSeconds(0);
    setRecorder(started);
  }

  function discard() {
    if (!recorder) return;
    recorder.ondataavailable = null;
    recorder.stop();
  }

  useEffect(() => {
    if (!recorder) return;
    const [began, listening] = [performance.now(), new AbortController()];
    const ticking = setInterval(() => {
      const passed = Math.floor((performance.now() - began) / 1000);
      setSeconds(passed);
      if (passed >= LONGEST_SECONDS) recorder.stop();
    }, 250);
    addEventListener("beforeunload", (event) => event.preventDefault(), listening);
    return () => {
      clearInterval(ticking);
      listening.abort();
      recorder.stop();
    };
  }, [recorder]);

  // One button starts and stops, so that the focus stays on it.
  return (
    <>
      {recorder && (
        <span class="recording" role="timer" aria-label={t("recording")}>
          {asClock(seconds)}
        </span>
      )}
      {recorder && <IconButton icon={Trash2} label={t("discardRecording")} onClick={discard} />}
      <IconButton
        key="record"
        variant={recorder ? "danger" : "ghost"}
        icon={recorder ? Square : Mic}
        label={t(recorder ? "stopRecording" : "record")}
        onClick={recorder ? () => recorder.stop() : start}
      />
    </>
  );
}
