id: skin_tones
colors:
- "#fbd9bd"
- "#f6c9a4"
- "#eab88c"
- "#dba373"
- "#c68a5b"
- "#b47a4e"
- "#a06842"
- "#8d5a3b"
- "#7a4c35"
