id: fur_colors
colors:
- "#e08a45"
- "#c96a3e"
- "#e6b673"
- "#a87a56"
- "#8f93a6"
- "#6b6679"
- "#d9c8b4"
- "#82604c"
- "#b7b4bd"
