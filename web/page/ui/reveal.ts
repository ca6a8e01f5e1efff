import { useEffect, useRef } from "preact/hooks";

/** A ref for a message that must not go unseen. Whenever there is `news`, it is scrolled into view. */
export function useReveal(news: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!news || !ref.current) return;
    // From above too it goes to the bottom of the window, which leaves room for what it is about.
    const isAbove = ref.current.getBoundingClientRect().top < 0;
    ref.current.scrollIntoView({ block: isAbove ? "end" : "nearest" });
  }, [news]);
  return ref;
}
