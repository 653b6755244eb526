id: two
colors: ["#aa3311", teal, "rgb(1 2 3 / 50%)"]
append:
- "oklch(0.5 0.1 120)"
