// What the reader has chosen on this page. A browser may refuse to store it; the page still works.

const PAGE = `rbf-lab ${location.pathname}`;

function kept() {
  try {
    return { ...JSON.parse(localStorage.getItem(PAGE)) };
  } catch {
    return {};
  }
}

function keep(key, value) {
  try {
    localStorage.setItem(PAGE, JSON.stringify({ ...kept(), [key]: value }));
  } catch (error) {
    console.warn(error);
  }
}
