/**
 * Handles `touchmove` on whatever the page drags itself. Even under `touch-action: none`, Chromium turns a quick swipe
 * into an unseen fling, and the next tap anywhere only stops it. A swipe whose moves are consumed starts none.
 */
export function preventFling(move: TouchEvent): void {
  if (move.cancelable) move.preventDefault();
}
