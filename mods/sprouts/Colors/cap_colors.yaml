# Its id is its file's name: sprouts:cap_colors.
colors:
- "#e0605a"
- "#ee8fae"
- "#9a7ad0"
- "#5c9fd6"
- "#58b09a"
