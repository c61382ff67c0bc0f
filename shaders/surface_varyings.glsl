// The optional inputs of surface.frag. VARYING is `in` or `out`.
#ifdef MAPS
VARYING vec4 uvSets;
#endif
#ifdef NORMAL_MAP
VARYING vec4 eyeTangent;
flat VARYING float mirroring;
#endif
#ifdef VERTEX_COLORS
VARYING vec4 vertexColor;
#endif
#if defined(PATTERN) || defined(DISSOLVE)
VARYING vec3 restPosition;
#endif
