// Written into the page itself. A host may serve /freefall as /freefall/ without a redirect, and every
// relative address, that of the first script too, then points one folder too high.

addEventListener(
  "error",
  ({ target }) => {
    const { pathname, search, hash } = location;
    if (target instanceof HTMLScriptElement && !/(\/|\.html?)$/.test(pathname)) location.replace(`${pathname}/${search}${hash}`);
  },
  true,
);
