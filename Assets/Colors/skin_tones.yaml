id: skin_tones
colors:
- "#fbd9bd"
- "#f6c9a4"
- "#eab88c"
- "#dba373"
- "#c68a5b"
- "#ad7249"
- "#9a6240"
- "#875438"
- "#744833"
