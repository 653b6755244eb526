colors:
- "#fbecd0"
- "#f6dcc8"
- "#e9e8c4"
- "#dfbf98"
