// The tabs. The one that is open is kept in the address, so that a reload comes back to it.

import { all, element } from "./dom.js";
import { refresh } from "./sync.js";

const tabs = all("[data-section]");

export function showSectionInAddress() {
  const open = tabs.find((tab) => location.hash === `#tab=${tab.dataset.section}`) ?? tabs[0];
  for (const tab of tabs) {
    tab.ariaCurrent = tab === open ? "page" : null;
    element(tab.dataset.section ?? "").hidden = tab !== open;
  }
}

for (const tab of tabs) {
  tab.onclick = () => {
    history.replaceState(null, "", `#tab=${tab.dataset.section}`);
    showSectionInAddress();
    refresh();
  };
}
