id: cloth_colors
colors:
- "#2f9490"
- "#cf5650"
- "#4c7bbd"
- "#6a9f58"
- "#e0913f"
- "#8d66a8"
- "#de8494"
- "#3f7563"
- "#a8465e"
- "#62a6c4"
