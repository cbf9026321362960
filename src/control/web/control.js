// The control room's entry point, and signing in. Each other part draws itself from the daemon's state.

import { onSubmit } from "./actions.js";
import "./addresses.js";
import { rememberToken } from "./api.js";
import "./break.js";
import "./care.js";
import "./chat.js";
import { element, field } from "./dom.js";
import "./games.js";
import "./header.js";
import "./health.js";
import "./hearing.js";
import "./keys.js";
import "./live.js";
import "./memory.js";
import { showError } from "./notices.js";
import "./orders.js";
import "./review.js";
import { showSectionInAddress } from "./sections.js";
import "./seeing.js";
import "./setup.js";
import "./shows.js";
import "./stream.js";
import { onLink, refresh } from "./sync.js";
import "./talk.js";
import "./tonight.js";
import "./tools.js";
import "./top.js";

/** A token is taken out of the address bar at once, since that may be on stream. */
function followAddress() {
  if (location.hash.startsWith("#token=")) {
    rememberToken(location.hash);
    history.replaceState(null, "", location.pathname);
  }
  showSectionInAddress();
  refresh();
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
addEventListener("hashchange", followAddress);
followAddress();
