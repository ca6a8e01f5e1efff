import { useEffect, useRef } from "preact/hooks";

/** In pixels, from the bottom of the window: the buttons there, and the first lines of a message. */
const LEAST_ROOM = 200;

/** Scrolls up to the top of the subject, as far as the first lines of the message stay in view. */
function scrollBackTo(subject: Element, message: Element): void {
  const cutOff = -subject.getBoundingClientRect().top;
  const spare = innerHeight - LEAST_ROOM - message.getBoundingClientRect().top;
  const distance = Math.min(cutOff, spare);
  if (distance > 0) scrollBy(0, -distance);
}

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
    const subject = document.getElementById(subjectId);
    if (subject) scrollBackTo(subject, ref.current);
  }, [news]);
  return ref;
}
