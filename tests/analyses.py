"""The figures that the two published analyses print. docs/analyses.md describes them."""

PUBLISHED_EPL = {
    "Man City": 2.45031, "Arsenal": 2.04181, "Liverpool": 1.97081, "Aston Villa": 1.12632,
    "Tottenham": 0.77544, "Chelsea": 0.69566, "Newcastle": 0.64269, "Man United": 0.52777,
    "West Ham": 0.29223, "Brighton": 0.29083, "Crystal Palace": 0.20155, "Everton": 0.09064,
    "Bournemouth": 0.07689, "Fulham": 0.07016, "Wolves": 0, "Nott'm Forest": -0.42440,
    "Brentford": -0.54727, "Luton": -1.27204, "Burnley": -1.50094, "Sheffield United": -2.25301,
}  # fmt: skip
PUBLISHED_AFL_ORDER = [
    "Adelaide", "Richmond", "Geelong", "Greater Western Sydney", "Sydney", "Port Adelaide",
    "West Coast", "Melbourne", "St Kilda", "Essendon", "Western Bulldogs", "Hawthorn",
    "Collingwood", "Fremantle", "Carlton", "North Melbourne", "Gold Coast", "Brisbane Lions",
]  # fmt: skip
PUBLISHED_AFL_FIT = {
    "home_advantage": 0.4792202,
    "log_likelihood": -116.2975,
    "null_log_likelihood": -120.8496,
    "lr_statistic": 9.104269,
    "p_value": 0.002550136,
}
