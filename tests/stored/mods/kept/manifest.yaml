format: 1
id: kept
version: 1.0.0
optional: {other: "^1"}
breaks: {rival: "*"}
load_after: [other]
