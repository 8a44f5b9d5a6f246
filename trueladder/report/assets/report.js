// THEME is written above this line when the site is built. SITE comes from site.js.

const { teams, panels } = JSON.parse(document.getElementById("charts").textContent);
const teamMenu = document.getElementById("team");
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const views = new Map();
let chosen = 0;

function sortValue(cell) {
  const text = cell.dataset.sort ?? cell.textContent.trim();
  if (cell.tagName === "TH") return text;
  return text === "" ? null : Number(text.replace("−", "-"));
}

function makeSortable(table) {
  const body = table.tBodies[0];
  const published = [...body.rows]; // ties keep this order
  const headings = [...table.tHead.rows[0].cells];
  for (const heading of headings) {
    heading.addEventListener("click", () => {
      const reversed = { ascending: "descending", descending: "ascending" };
      const order = reversed[heading.getAttribute("aria-sort")] ?? heading.dataset.first;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", order);
      const compare = (first, second) => {
        const [a, b] = [first, second].map((row) => sortValue(row.cells[heading.cellIndex]));
        if (a === null || b === null) return (a === null) - (b === null); // blanks go last
        const gap = typeof a === "string" ? a.localeCompare(b) : a - b;
        return order === "ascending" ? gap : -gap;
      };
      body.append(...[...published].sort(compare));
    });
  }
}

// A page is not rebuilt when only the rest of the site changes, so it learns of that here.
function placeInSite() {
  const note = document.getElementById("still-current");
  if (SITE.version > Number(note.dataset.version)) {
    note.textContent = `It still holds in version ${SITE.version}, published ${SITE.published}.`;
  }
  const label = document.getElementById("seasons");
  const menu = label.querySelector("select");
  for (const [season, address] of SITE.seasons[label.dataset.competition] ?? []) {
    const isHere = season === label.dataset.label;
    menu.add(new Option(season, address, isHere, isHere));
  }
  label.hidden = menu.length < 2;
  menu.addEventListener("change", () => location.assign(`../${menu.value}`));
  addEventListener("pageshow", () => {
    for (const option of menu.options) option.selected = option.defaultSelected;
  });
}

const followsTeam = (element) => element.dataset.chart.endsWith("-by-round");

function choose(team) {
  if (team === undefined || team === chosen) return;
  chosen = teamMenu.selectedIndex = team;
  for (const [element, view] of views) {
    if (followsTeam(element)) view.signal("chosen", team).runAsync();
  }
}

async function draw(element, palette) {
  const width = element.clientWidth;
  const values = { ...THEME.palettes[palette], teams, chosen, narrow: width < THEME.narrow };
  const params = Object.entries(values).map(([name, value]) => ({ name, value }));
  const spec = {
    ...panels[element.dataset.chart][element.dataset.panel],
    width,
    autosize: { type: "fit-x", contains: "padding" },
    config: { ...THEME.config, params },
  };
  views.get(element)?.finalize();
  const { view } = await vegaEmbed(element, spec, { actions: false, renderer: "svg" });
  views.set(element, view);
  if (followsTeam(element)) {
    for (const type of ["pointerover", "click"]) {
      view.addEventListener(type, (_, item) => choose(item?.datum?.team));
    }
  }
}

async function drawAll() {
  const palette = darkScheme.matches ? "dark" : "light";
  document.body.setAttribute("aria-busy", "true");
  for (const element of document.querySelectorAll(".chart")) {
    const look = `${palette} ${element.clientWidth}`;
    if (element.dataset.drawn === look || !element.clientWidth) continue;
    await draw(element, palette).catch(reportError);
    element.dataset.drawn = look;
    await new Promise((resume) => setTimeout(resume)); // the page stays responsive meanwhile
  }
  document.body.setAttribute("aria-busy", "false");
}

let drawing = Promise.resolve();
const redraw = () => (drawing = drawing.then(drawAll));

document.querySelectorAll("table.sortable").forEach(makeSortable);
placeInSite();
teamMenu?.addEventListener("change", () => choose(teamMenu.selectedIndex));
darkScheme.addEventListener("change", redraw);
new ResizeObserver(redraw).observe(document.querySelector(".masthead"));
