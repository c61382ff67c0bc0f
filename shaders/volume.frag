#version 330 core

// Marches through a box of cells, each with the light that it sends towards the eye and its
// extinction, both per metre.
uniform sampler3D cells;
uniform sampler2D solidDepths;
uniform mat4 eyeToBox;
uniform mat4 clipToEye;
uniform float hasSolids;

in vec2 point;
out vec4 light;

vec3 inEye(float depth) {
    vec4 place = clipToEye * vec4(point, depth, 1.0);
    return place.xyz / place.w;
}

void main() {
    vec3 near = inEye(-1.0);
    vec3 ahead = normalize(inEye(0.0) - near);
    float depth = hasSolids > 0.0 ? texelFetch(solidDepths, ivec2(gl_FragCoord.xy), 0).r : 1.0;
    float furthest = depth < 1.0 ? distance(near, inEye(2.0 * depth - 1.0)) : 1e9;

    vec3 origin = (eyeToBox * vec4(near, 1.0)).xyz;
    vec3 way = mat3(eyeToBox) * ahead;
    way += vec3(equal(way, vec3(0.0))) * 1e-12;
    vec3 ins = min(-origin / way, (1.0 - origin) / way);
    vec3 outs = max(-origin / way, (1.0 - origin) / way);
    float from = max(max(ins.x, ins.y), max(ins.z, 0.0));
    float to = min(min(outs.x, outs.y), min(outs.z, furthest));
    if (!(to > from))
        discard;

    int steps = int(clamp(ceil((to - from) * length(way * vec3(textureSize(cells, 0)))), 1.0, 300.0));
    float stride = (to - from) / float(steps);
    vec3 sum = vec3(0.0);
    float passing = 1.0;
    for (int i = 0; i < steps && passing > 0.002; ++i) {
        vec4 cell = textureLod(cells, origin + way * (from + (float(i) + 0.5) * stride), 0.0);
        float through = exp(-cell.a * stride);
        sum += passing * cell.rgb * (cell.a * stride > 1e-3 ? (1.0 - through) / cell.a : stride);
        passing *= through;
    }
    light = vec4(min(sum, 6e4), 1.0 - passing);
}
