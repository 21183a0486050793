/** VitePress's own theme in the site's colours, with one choice of language for all snippets. */

import { inBrowser, onContentUpdated, type Theme } from "vitepress";
import DefaultTheme from "vitepress/theme-without-fonts";
import "./style.css";

const TABS = ".vp-code-group .tabs label";
const KEY = "carom-manual-language";

function showLanguage(language: string | null): void {
  for (const tab of document.querySelectorAll<HTMLLabelElement>(TABS)) {
    if (tab.textContent !== language) continue;
    const group = tab.closest(".vp-code-group");
    const index = [...(group?.querySelectorAll(TABS) ?? [])].indexOf(tab);
    (tab.control as HTMLInputElement).checked = true;
    group?.querySelectorAll(".blocks > *").forEach((block, at) => block.classList.toggle("active", at === index));
  }
}

function chooseLanguage({ target }: Event): void {
  const tab = target instanceof HTMLInputElement ? target.labels?.[0] : undefined;
  if (!tab?.matches(TABS)) return;
  // Snippets above this one change their height, and must not move it from under the pointer.
  const before = tab.getBoundingClientRect().top;
  showLanguage(tab.textContent);
  scrollBy(0, tab.getBoundingClientRect().top - before);
  localStorage.setItem(KEY, tab.textContent);
}

export default {
  extends: DefaultTheme,
  setup() {
    if (!inBrowser) return;
    addEventListener("change", chooseLanguage);
    onContentUpdated(() => showLanguage(localStorage.getItem(KEY)));
  },
} satisfies Theme;
