// When antenne films the page itself, each frame costs about 30 ms of CPU. So every animation is stepped from here, in
// time with the mouth, and the page draws at most 25 frames a second instead of 60.

/** A little longer than a packet of sound, which sets the beat when there is one. */
const IDLE_BEAT_MS = 48;

/** @type {WeakMap<Animation, number>} */
const starts = new WeakMap();
let idle = 0;

/** Sends "beat" at each one, once the page is being filmed. */
export const beats = new EventTarget();

export function beat() {
  const now = performance.now();
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "paused") {
      starts.set(animation, now - Number(animation.currentTime));
      animation.pause();
    }
    const time = now - (starts.get(animation) ?? now);
    if (time >= Number(animation.effect?.getComputedTiming().endTime)) animation.finish();
    else animation.currentTime = time;
  }
  beats.dispatchEvent(new Event("beat"));
  clearTimeout(idle);
  idle = setTimeout(beat, IDLE_BEAT_MS);
}
