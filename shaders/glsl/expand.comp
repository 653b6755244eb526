#version 450
// One thread a draw: puts its figure, its row of the model and its bone together into one record.

#include "common.glsl"

layout(binding = MESHES) readonly buffer Meshes { uvec4 meshes[]; };
layout(binding = FRAME) buffer Frame { uvec4 frame[]; };

void main() {
    if (unit_index() >= pass.count) return;
    uint work = 2u * (pass.first + unit_index());
    uint address = WORD(frame, work);
    FigureRecord figure = LOAD_FigureRecord(frame, address);
    uint index = WORD(frame, work + 1u) + lane();
    if (index >= figure.draw_count) return;

    DrawRow row = LOAD_DrawRow(meshes, figure.rows + index * SIZE_DrawRow);
    Bone bone = LOAD_Bone(frame, figure.bones + index * SIZE_Bone);
    uint extras = figure.bones + (bone.extras & BONE_ADDRESS);
    if (has(bone.extras, BONE_MIXED)) {
        row.mix_0 = frame[extras];
        row.mix_1 = frame[extras + 1u];
        row.mix_2 = frame[extras + 2u];
        extras += 3u;
    }

    mat2 outer = columns(figure.matrix);
    uint record = figure.draws + index * SIZE_DrawRecord;
    uint role = figure.role | row.role;
    // Records run from front to back, so a stencil's lies just before that of what shows through it.
    uint stencil = role == STENCIL ? record : record - SIZE_DrawRecord;
    DrawRecord draw = DrawRecord(
        vec4(outer * bone.matrix.xy, outer * bone.matrix.zw), outer * bone.origin + figure.origin, figure.tiles,
        row.mesh, figure.pose + row.pose, figure.placed + row.first_step * PLACED_SIZE, figure.placed + row.extras,
        row.first_step, figure.presence, figure.tints == 0u || row.tints == NO_STEP ? 0u : figure.tints + row.tints,
        figure.highlight, bone.opacity, role == 0u ? 0u : role | stencil, extras, bone.extras >> BONE_JOINTS_SHIFT,
        row.values, row.stride, row.pose_size, figure.pieces + row.pieces, row.mix_0, row.mix_1, row.mix_2);
    STORE_DrawRecord(frame, record, draw);
}
