"""Colours and type. Blue against orange, from Okabe and Ito, holds up under colour blindness."""

from trueladder.report.charts.vega import Spec, colour

NARROW = 480  # pixels, below which names are shortened
PALETTES = {
    "light": {
        "paper": "#ffffff", "ink": "#1b1f24", "muted": "#5c6570", "quiet": "#bcc3cb",
        "grid": "#e8ebee", "blue": "#0072b2", "orange": "#c25400", "faint": "#f3f7fa",
        "tint": "#7fbde3", "deep": "#004a7c",
    },
    "dark": {
        "paper": "#14171b", "ink": "#e9ecef", "muted": "#a0a9b4", "quiet": "#4d5661",
        "grid": "#282d34", "blue": "#56b4e9", "orange": "#e69f00", "faint": "#1a2027",
        "tint": "#1b6594", "deep": "#a8dcfb",
    },
}  # fmt: skip

_LABELS = {"labelColor": colour("muted"), "titleColor": colour("muted"), "titleFontSize": 12}
_LABELS |= {"labelFontSize": 11, "titleFontWeight": "normal"}
CONFIG: Spec = {
    "aria": False,  # a label on each of a thousand marks helps nobody; each chart has a summary
    "background": colour("paper"),
    "font": "Helvetica, Arial, 'Liberation Sans', sans-serif",
    "padding": 4,
    "view": {"stroke": None},
    "axis": _LABELS
    | {
        "gridColor": colour("grid"),
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
        "titlePadding": 8,
    },
    "axisQuantitative": {"tickCount": 6, "labelSeparation": 6},
    "legend": _LABELS | {"orient": "top", "offset": 8, "labelFontSize": 12, "titleLimit": 260},
    "title": {
        "anchor": "start",
        "color": colour("ink"),
        "subtitleColor": colour("muted"),
        "fontSize": 13,
        "subtitleFontSize": 12,
    },
}
