/* src/structs.ts mirrors these structs. If one changes its size, change it there too. */
#include <emberline.h>

#ifdef __wasm32__
_Static_assert(sizeof(EmberParameter) == 28 && sizeof(EmberEffectInfo) == 52, "effects");
_Static_assert(sizeof(EmberCollider) == 88 && sizeof(EmberEvent) == 56, "colliders and events");
_Static_assert(sizeof(EmberObject) == 128, "objects");
_Static_assert(sizeof(EmberView) == 92 && sizeof(EmberLight) == 48, "views");
_Static_assert(sizeof(EmberTexture) == 24 && sizeof(EmberMesh) == 36, "resources");
_Static_assert(sizeof(EmberSampler) == 20 && sizeof(EmberMaterial) == 32, "materials");
_Static_assert(sizeof(EmberBatch) == 28 && sizeof(EmberDrawData) == 40, "batches");
#endif
