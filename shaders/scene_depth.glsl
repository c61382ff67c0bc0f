uniform sampler2D sceneDepth;
uniform mat4 eyeToClip;

// How far the opaque surface at this pixel is behind a fragment, in metres.
float distanceToSceneDepth(float depth) {
    float clip = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r * 2.0 - 1.0;
    return (clip * eyeToClip[3][3] - eyeToClip[3][2]) / (clip * eyeToClip[2][3] - eyeToClip[2][2]) - depth;
}
