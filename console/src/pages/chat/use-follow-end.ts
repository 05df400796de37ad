import { useEffect, useRef, type RefObject } from 'react';

const NEAR_PX = 80;
const toEnd = (): void => scrollTo(0, document.documentElement.scrollHeight);

/** Keeps the end of a growing element in view, until the reader scrolls up or opens something in it. */
export function useFollowEnd(fromStart: boolean): { ref: RefObject<HTMLDivElement | null>; follow: () => void } {
  const ref = useRef<HTMLDivElement>(null);
  const follows = useRef(fromStart);
  useEffect(() => {
    const left = new AbortController();
    let before = scrollY;
    const onScroll = (): void => {
      if (document.documentElement.scrollHeight - innerHeight - scrollY < NEAR_PX) follows.current = true;
      else if (scrollY < before) follows.current = false;
      before = scrollY;
    };
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest('[role=log]')) follows.current = false;
    };
    addEventListener('scroll', onScroll, { signal: left.signal });
    addEventListener('click', onClick, { signal: left.signal });
    const growth = new ResizeObserver(() => follows.current && toEnd());
    if (ref.current) growth.observe(ref.current);
    return () => {
      left.abort();
      growth.disconnect();
    };
  }, []);
  return { ref, follow: () => void (follows.current = true) };
}
