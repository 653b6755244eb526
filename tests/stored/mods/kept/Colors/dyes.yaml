format: 1
colors: ["#aa3311", teal]
