// Sets the server to work on a page's costly answer while the page's modules still load. The server
// computes it once, so the page's own request joins this one.
{
  const route = { "/leaderboard": "scores", "/analysis": "analyses" }[location.pathname];
  if (route) fetch(`/api/v1/${route}${location.search}`, { method: "HEAD" }).catch(() => {});
}
