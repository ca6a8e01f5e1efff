import { useEffect, useRef } from "preact/hooks";

/** A ref for a message that must not go unseen. Whenever there is `news`, it is scrolled into view. */
export function useReveal(news: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!news || !ref.current) return;
    const { top, bottom } = ref.current.getBoundingClientRect();
    // At the bottom of the window, it leaves room for what it is about.
    if (top < 0 || bottom > innerHeight) ref.current.scrollIntoView({ block: "end" });
  }, [news]);
  return ref;
}
