// What this browser remembers. It may refuse to, and the page works all the same.

export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Storage is switched off or full.
  }
}

/** The pages of tables that this browser has had open, the latest first. A rematch has its table's `series`. */
export const ownPages = () => recall("tables", []);

export function rememberPage(page) {
  const earlier = ownPages().find(({ path }) => path === page.path);
  remember("tables", [{ ...earlier, ...page }, ...ownPages().filter(({ path }) => path !== page.path)]);
}

export const rememberThisPage = (title, detail, series) => rememberPage({ path: location.pathname, title, detail, series });
export const forgetPages = (paths) => remember("tables", ownPages().filter(({ path }) => !paths.includes(path)));
export const hostsPage = (series) => ownPages().find((page) => page.series === series && page.path.startsWith("/invite/"))?.path;

/** The last move whose scores the reader has put away. */
export const lastRead = (key) => ownPages().find(({ path }) => path === `/table/${key}`)?.read ?? 0;
export const rememberAsRead = (key, read) => remember("tables", ownPages().map((page) => (page.path === `/table/${key}` ? { ...page, read } : page)));

export const hostKey = () => recall("host key", "");
