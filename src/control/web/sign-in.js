// Takes the key from the address or from a form, and shows the page once it fits.

import { onSubmit } from "./actions.js";
import { rememberToken } from "./api.js";
import { element, field } from "./dom.js";
import { showError } from "./notices.js";
import { onLink, refresh } from "./sync.js";

/**
 * A token is taken out of the address bar at once, since that may be on stream.
 * @param {() => void} showPlace Shows the part of the page that the address names.
 */
export function followAddress(showPlace) {
  const follow = () => {
    if (location.hash.startsWith("#token=")) {
      rememberToken(location.hash);
      history.replaceState(null, "", location.pathname);
    }
    showPlace();
    refresh();
  };
  addEventListener("hashchange", follow);
  follow();
}

onLink((link) => {
  const isLocked = link === "locked" || link === "refused";
  if (link === "refused") showError("That is not this room's key.", element("enter"));
  element("sign-in").hidden = !isLocked;
  // The room stays while the link is lost, so that the operator can go on typing.
  if (link !== "lost") element("room").hidden = element("waiting").hidden = isLocked;
});
onSubmit(element("sign-in"), () => {
  rememberToken(field("token").value);
  field("token").value = "";
  refresh();
});
