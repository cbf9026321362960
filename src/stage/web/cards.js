// The message being answered, and the banner of an alert. Viewers' words only ever become text nodes.

import { element, shrinkToFit } from "./dom.js";

/** @import { Banner, Look, Speech } from "../../page-types.js" */

const LONG_NAMES = 15;

/**
 * @param {Banner} banner
 * @param {Look} look
 */
function detail({ kind, total, months, reward, amount, members }, { language, words }) {
  if (kind === "redeem") return reward;
  if (kind === "tip") return amount;
  if (kind === "follow") return "";
  if (kind === "sub") return months > 1 ? `${months} ${words.months}` : "";
  const gift = members ? words.gifted_memberships : words.gifted_subs;
  const unit = { raid: words.viewers, gift, cheer: words.bits }[kind];
  return `${total.toLocaleString(language)} ${unit[total > 1 ? 1 : 0]}`;
}

/**
 * @param {string} id
 * @param {string | null | undefined} platform
 */
function drawPlatform(id, platform) {
  const mark = element(id);
  mark.hidden = !platform;
  mark.textContent = mark.dataset.name = platform ?? "";
}

/**
 * @param {Speech | null} speech
 * @param {Look} look
 */
export function drawCards(speech, look) {
  const { words } = look;
  /** @param {number} people */
  const unnamed = (people) => (people > 1 ? `${people} ${words.people}` : words.someone);
  const { quote, banner } = speech ?? {};

  element("quote").hidden = !quote;
  element("quote-author").textContent = quote ? (quote.author ?? unnamed(quote.people)) : "";
  drawPlatform("quote-platform", quote?.platform);
  element("quote-text").textContent = quote?.text ?? "";

  const others = banner ? banner.people - banner.names.length : 0;
  const names = banner?.names.length
    ? banner.names.join(", ") + (others > 0 ? ` + ${others} ${words.more}` : "")
    : unnamed(others);
  element("banner").hidden = !banner;
  element("banner").dataset.kind = banner?.kind ?? "";
  const isMember = banner?.members && banner.kind === "sub";
  element("banner-kind").textContent = banner ? words[isMember ? "member" : banner.kind] : "";
  drawPlatform("banner-platform", banner?.platform);
  element("banner-names").textContent = banner ? names : "";
  element("banner-names").classList.toggle("long", names.length > LONG_NAMES);
  element("banner-detail").textContent = banner ? detail(banner, look) : "";
  shrinkToFit(element("quote"));
}
