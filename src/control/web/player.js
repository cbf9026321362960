// Plays a sample in this page only.

const player = new Audio();

/** @param {Blob} sound */
export async function play(sound) {
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(sound);
  await player.play().catch(() => {
    throw new Error("This browser will not play the sound; check its site settings.");
  });
}
