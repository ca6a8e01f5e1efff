import { useEffect, useState } from "preact/hooks";
import { cancelJob, job } from "../engine.ts";

/** In milliseconds. A job that ends within one tick is not shown. */
const TICK = 250;

export function Busy() {
  const began = job.value?.began;
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (began === undefined) return undefined;
    const timer = setInterval(() => setNow(performance.now()), TICK);
    const cancelOnEscape = (event: KeyboardEvent) => event.key === "Escape" && cancelJob();
    addEventListener("keydown", cancelOnEscape);
    return () => {
      clearInterval(timer);
      removeEventListener("keydown", cancelOnEscape);
    };
  }, [began]);

  if (!job.value || now <= job.value.began) return null;
  const seconds = Math.floor((now - job.value.began) / 1000);
  return (
    <div class="card row busy">
      <progress aria-label={job.value.label} />
      <span>
        {job.value.label}, {seconds}&nbsp;s<small>{job.value.progress}</small>
      </span>
      <button onClick={cancelJob}>Cancel</button>
    </div>
  );
}
