"""Each chart, written once as Vega-Lite for both the page and `trueladder plot`."""
