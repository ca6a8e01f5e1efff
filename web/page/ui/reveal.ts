import { useEffect, useRef } from "preact/hooks";

/** In pixels, from the bottom of the window: the buttons there, and the first lines of a message. */
const LEAST_ROOM = 200;

/**
 * A ref for a message that must not go unseen. Whenever there is `news`, it is scrolled into view.
 * If the element that it is about would leave the window, only the first lines of the message are shown.
 */
export function useReveal(news: unknown, subjectId = "") {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!news || !ref.current) return;
    // From above too it goes to the bottom of the window, which leaves room for what it is about.
    const isAbove = ref.current.getBoundingClientRect().top < 0;
    ref.current.scrollIntoView({ block: isAbove ? "end" : "nearest" });
    const cutOff = -(document.getElementById(subjectId)?.getBoundingClientRect().top ?? 0);
    const spare = innerHeight - LEAST_ROOM - ref.current.getBoundingClientRect().top;
    scrollBy(0, -Math.max(0, Math.min(cutOff, spare)));
  }, [news]);
  return ref;
}
