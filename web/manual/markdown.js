// The manual is plain Markdown, which reads well in a checkout. These give it what a site can add.

const LANGUAGES = { rust: "Rust", ts: "TypeScript", python: "Python" };
const FENCE = /^```(\w*).*\n((?:(?!```).*\n)*)```\n/gm;

/** The code of each snippet in a language. */
export function snippets(markdown, language) {
  return [...markdown.matchAll(FENCE)].filter((fence) => fence[1] === language).map((fence) => fence[2]);
}

/** Snippets in different languages that follow one another become tabs. Rust's hidden lines are left out. */
export function withTabs(markdown) {
  return markdown.replace(new RegExp(`(?:${FENCE.source}\\n?)+`, "gm"), (run) => {
    const fences = [...run.matchAll(FENCE)].map(([, language, code]) => ({ language, code }));
    const tabs = new Set(fences.map(({ language }) => LANGUAGES[language]));
    const isGroup = fences.length > 1 && tabs.size === fences.length && !tabs.has(undefined);
    const blocks = fences.map(({ language, code }) => {
      const shown = language === "rust" ? code.replace(/^ *#( .*)?\n/gm, "") : code;
      return `\`\`\`${language}${isGroup ? ` [${LANGUAGES[language]}]` : ""}\n${shown}\`\`\`\n\n`;
    });
    return isGroup ? `::: code-group\n\n${blocks.join("")}:::\n\n` : blocks.join("");
  });
}
