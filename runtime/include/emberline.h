/* The Emberline game runtime plays effects that `emberline pack` has written, with the editor's own
 * engine. It draws nothing itself: it gives you sorted batches to draw. See docs/runtime.md.
 *
 * Units are metres and seconds. Space is right-handed, with Y up. Matrices are column-major.
 *
 * Everything belongs to a context, and contexts share nothing that changes. Use a context, and all
 * that was made from it, on one thread at a time. A call that fails returns a status other than
 * EmberStatusOk, and leaves a message in emberContextError. No C++ exception leaves the library. */
#ifndef EMBERLINE_H
#define EMBERLINE_H

// NOLINTBEGIN(modernize-*): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(EMBER_BUILDING_DLL)
#define EMBER_API __declspec(dllexport)
#elif defined(_WIN32)
#define EMBER_API __declspec(dllimport)
#else
#define EMBER_API __attribute__((visibility("default")))
#endif

typedef struct EmberContext EmberContext;
typedef struct EmberEffect EmberEffect;
typedef struct EmberInstance EmberInstance;
typedef struct EmberColliderMesh EmberColliderMesh;
typedef struct EmberDrawList EmberDrawList;

typedef enum EmberStatus {
    EmberStatusOk,
    EmberStatusBadPack,     /* It is cut short, damaged, or from a later release. */
    EmberStatusBadArgument, /* Such as NaN or an unknown name. The call has changed nothing. */
    EmberStatusOutOfMemory, /* An instance that runs out is restarted, to free what it held. */
    EmberStatusInternalError
} EmberStatus;

/* ---- Contexts ---- */

typedef void (*EmberTask)(void* taskData, size_t index);

/* Zero is the default for every field. */
typedef struct EmberContextOptions {
    /* Give both or neither. Blocks must be aligned to 16 bytes; return NULL if there is no memory.
     * The runtime keeps and reuses its blocks, so once play has reached its peak it asks for no
     * more. */
    void* (*allocate)(void* user, size_t bytes);
    void (*release)(void* user, void* block, size_t bytes);

    /* Calls task(taskData, i) for each i below count, on any threads, and returns when all have
     * returned. It is never called from within a task. Results do not depend on it. */
    void (*parallelFor)(void* user, size_t count, EmberTask task, void* taskData);
    void* user;

    size_t memoryLimit; /* In bytes. The default is 1 GiB. */
} EmberContextOptions;

/* `options` may be NULL. */
EMBER_API EmberStatus emberContextCreate(const EmberContextOptions* options,
                                         EmberContext** context);

/* Destroy what was made from it first. Each destroy function accepts NULL. */
EMBER_API void emberContextDestroy(EmberContext* context);

/* The cause of the last failure, in UTF-8. */
EMBER_API const char* emberContextError(const EmberContext* context);

/* Gives back the large blocks that are not in use, as you might between levels. */
EMBER_API void emberContextTrim(EmberContext* context);

/* ---- Effects ---- */

typedef enum EmberParameterType {
    EmberParameterNumber,
    EmberParameterColor,
    EmberParameterTrigger
} EmberParameterType;

typedef struct EmberParameter {
    const char* name;
    EmberParameterType type;
    float value[4]; /* The artist's value: one number, or sRGB red, green and blue with alpha. */
    /* It drives something that cannot be keyed, so a change restarts the instance. */
    bool restarts;
} EmberParameter;

typedef enum EmberToneMap { EmberToneMapNone, EmberToneMapFilmic, EmberToneMapSoft } EmberToneMap;

/* The scene's settings in the editor, for a game that wants the same picture. */
typedef struct EmberLook {
    float background[4]; /* Premultiplied linear light. */
    float studioLight;
    float exposure; /* In stops. */
    float bloom;
    float bloomThreshold;
    float bloomSpread;
    EmberToneMap toneMap;
} EmberLook;

typedef struct EmberEffectInfo {
    const EmberParameter* parameters;
    uint32_t parameterCount;
    float duration; /* Of the editor's timeline. An instance plays on past it. */
    EmberLook look;
} EmberEffectInfo;

/* Takes the contents of effect.json and effect.bin, and copies what it needs. */
EMBER_API EmberStatus emberEffectLoad(EmberContext* context, const void* json, size_t jsonBytes,
                                      const void* data, size_t dataBytes, EmberEffect** effect);

/* Its instances play on. */
EMBER_API void emberEffectDestroy(EmberEffect* effect);

EMBER_API const EmberEffectInfo* emberEffectInfo(const EmberEffect* effect);

/* ---- Instances ---- */

/* The stage is the floor, light and gravity that an effect is shown with in the editor. It stays
 * upright where the instance starts. By default it acts on the effect, but is not drawn. */
enum {
    EmberDrawStage = 1,
    EmberIgnoreStageColliders = 2,
    EmberReportCollisions = 4,
    EmberReportDeaths = 8
};

/* A seed of 0 uses the scene's own seed. `flags` is a sum of those above. */
EMBER_API EmberStatus emberInstanceCreate(EmberEffect* effect, uint32_t seed, uint32_t flags,
                                          EmberInstance** instance);
EMBER_API void emberInstanceDestroy(EmberInstance* instance);

/* The instance moves there evenly during the next update, so it leaves an even trail, and its
 * particles in world space stay where they are. Before it first plays, this is where it starts.
 * Scale is a true scale, of sizes, speeds and forces. */
EMBER_API EmberStatus emberInstanceSetTransform(EmberInstance* instance, const float matrix[16]);

/* The same at once, with nothing emitted along the way. */
EMBER_API EmberStatus emberInstanceTeleport(EmberInstance* instance, const float matrix[16]);

/* From the next update on, all particles look as if the parameter had always had the new value. */
EMBER_API EmberStatus emberInstanceSetNumber(EmberInstance* instance, const char* name,
                                             double value);
EMBER_API EmberStatus emberInstanceSetColor(EmberInstance* instance, const char* name,
                                            const float srgba[4]);

/* An instance keeps the last 16 firings of each trigger. */
EMBER_API EmberStatus emberInstanceFire(EmberInstance* instance, const char* trigger);

/* While it is off, the living particles play on. */
EMBER_API void emberInstanceSetEmitting(EmberInstance* instance, bool emitting);

/* Simulates at most 0.25 s, and drops the rest, so that a long hitch costs no more than that. */
EMBER_API EmberStatus emberInstanceUpdate(EmberInstance* instance, double seconds);

/* The same for different instances of one context, in parallel. One that fails stops no other.
 * Even on one thread, this is quicker than updating each. */
EMBER_API EmberStatus emberInstancesUpdate(EmberInstance* const* instances, size_t count,
                                           double seconds);

/* Simulates all the way to a time, and reports no events. To go back it restarts where it now is.
 */
EMBER_API EmberStatus emberInstanceSeek(EmberInstance* instance, double time);

/* Seeks forwards, so that a fire is already burning when it is first seen. */
EMBER_API EmberStatus emberInstancePrewarm(EmberInstance* instance, double seconds);

EMBER_API double emberInstanceTime(const EmberInstance* instance);

/* Whether its last particle has died and its last key has passed. An effect that emits for ever, or
 * has triggers or agents, finishes only after you have stopped it emitting. */
EMBER_API bool emberInstanceIsFinished(EmberInstance* instance);

/* The box around all that it draws. If that is nothing, each minimum is above its maximum. */
EMBER_API EmberStatus emberInstanceBounds(EmberInstance* instance, float minimum[3],
                                          float maximum[3]);

/* ---- Colliders ---- */

typedef enum EmberColliderShape {
    EmberColliderPlane,   /* A square of side 1, facing Y. Scale it to its size. */
    EmberColliderBox,     /* A cube of side 1. */
    EmberColliderCapsule, /* Of radius 1, along Y. It takes the mean of the transform's scales. */
    EmberColliderTriangles
} EmberColliderShape;

typedef struct EmberCollider {
    EmberColliderShape shape;
    float transform[16];
    float halfLength; /* Of a capsule's straight part, in radii. At 0 it is a sphere. */
    const EmberColliderMesh* mesh; /* For triangles. */
    float restitution;             /* From 0 to 1. */
    float friction;                /* From 0 to 10. */
    uint32_t id;                   /* Comes back in events. The scene's own colliders have 0. */
} EmberCollider;

/* Copies the positions, three floats each, and the indices, three to a triangle. */
EMBER_API EmberStatus emberColliderMeshCreate(EmberContext* context, const float* positions,
                                              size_t vertexCount, const uint32_t* indices,
                                              size_t triangleCount, EmberColliderMesh** mesh);
EMBER_API void emberColliderMeshDestroy(EmberColliderMesh* mesh);

/* Replaces the game's colliders, of which there may be 1024. One that keeps its index and its id
 * moves evenly to its new transform during the next update. */
EMBER_API EmberStatus emberInstanceSetColliders(EmberInstance* instance,
                                                const EmberCollider* colliders, size_t count);

/* ---- Events and particles. The arrays are valid until the instance is next changed. ---- */

typedef enum EmberEventType {
    EmberEventCollision,
    EmberEventDeath,
    EmberEventMarker
} EmberEventType;

typedef struct EmberEvent {
    double time;
    EmberEventType type;
    const char* name;  /* The emitter's id, or the timeline marker's name. */
    float position[3]; /* That of a death can be up to one step of the simulation late. */
    float velocity[3]; /* In a collision, that before the impact. */
    float normal[3];
    uint32_t colliderId;
} EmberEvent;

/* Those of the last update, in order of time. Markers are always reported. */
EMBER_API EmberStatus emberInstanceEvents(EmberInstance* instance, const EmberEvent** events,
                                          size_t* count);

/* One object of the scene, in world space, as `emberline sample` lists it. */
typedef struct EmberObject {
    const char* id;
    const char* kind;
    double position[3];
    double orientation[4]; /* A quaternion: X, Y, Z and W. */
    double scale[3];

    const char* itemName; /* "particles" or "agents"; NULL if it never has either. */
    size_t count;
    const uint64_t* ids;
    const float* positions; /* Three each. */
    /* NULL, or what to add to each position far from the origin. */
    const float* positionRemainders;
    const float* velocities; /* Three each. */
    const float* ages;
    const float* sizes;
    const float* colors; /* Four each: premultiplied linear light. */
} EmberObject;

EMBER_API EmberStatus emberInstanceObjects(EmberInstance* instance, const EmberObject** objects,
                                           size_t* count);

/* ---- Drawing ---- */

/* It looks along its -Z axis. */
typedef struct EmberCamera {
    float eyeToWorld[16];     /* Any scale is ignored. */
    float verticalFov;        /* In degrees. */
    float orthographicHeight; /* If above 0, the view is orthographic and this high. */
} EmberCamera;

/* The scene's own camera at this time, for previews and cutscenes. False if it has none. */
EMBER_API bool emberInstanceCamera(EmberInstance* instance, EmberCamera* camera);

typedef struct EmberLight {
    float position[3];
    float direction[3]; /* In which a directional or a spot light shines. */
    float color[3];     /* Linear light, at 1 m. At 1, a white surface that faces it is white. */
    float innerAngle;   /* From a spot light's axis, in degrees. */
    float outerAngle;   /* 0 unless it is a spot light. */
    bool isDirectional;
} EmberLight;

typedef struct EmberView {
    EmberCamera camera;
    uint32_t pixelHeight; /* Anything thinner than a pixel is widened and faded. */
    float studioLight;    /* The strength of the editor's built-in lights; see EmberLook. */

    /* The game's lights, which join the effects' own on lit particles. */
    const EmberLight* lights;
    uint32_t lightCount;

    /* Whether you will bind the depth of your opaque surfaces as `sceneDepth`, for soft particles.
     */
    bool hasSceneDepth;
} EmberView;

typedef enum EmberTextureFormat {
    EmberTextureHalf,      /* A 2D texture of four half floats, with no mipmaps. */
    EmberTextureHalfArray, /* A 2D array of the same. Generate mipmaps for this and the next two. */
    EmberTextureRgba8,
    EmberTextureSrgb8
} EmberTextureFormat;

/* A texture or a mesh never changes, so upload it once and find it again by its id. */
typedef struct EmberTexture {
    uint32_t id;
    EmberTextureFormat format;
    uint32_t width;
    uint32_t height;
    uint32_t layers;
    const void* texels; /* Row by row, from V = 0. */
} EmberTexture;

typedef struct EmberMesh {
    uint32_t id;
    uint32_t vertexCount;
    uint32_t indexCount;
    const float* vertices;   /* Six each: a position and a normal. */
    const uint32_t* indices; /* Triangles, anticlockwise from the front. */
    const float* uvs;        /* Two each. This and the next three may be NULL. */
    const float* colors;     /* Four each. With none, it is white. */
    const float* secondUvs;  /* Two each. */
    const float* tangents;   /* Four each. */
} EmberMesh;

typedef enum EmberWrap {
    EmberWrapClamp,
    EmberWrapRepeat,
    EmberWrapBorder,
    EmberWrapMirror
} EmberWrap;

typedef struct EmberSampler {
    const char* name;
    const EmberTexture* texture;
    EmberWrap wrap[2]; /* The border is transparent black. */
    bool isSmooth;
} EmberSampler;

typedef struct EmberUniform {
    const char* name;
    uint32_t count; /* 1, 3 or 4 for a number or a vector, and 9 or 16 for a matrix. */
    const float* values;
} EmberUniform;

/* The editor's shaders, which are installed with the library. A vertex shader's inputs give the
 * layout of the instances. Quads are triangle strips of four vertices, and need no vertex buffer.
 */
typedef enum EmberProgram {
    EmberProgramBillboard,    /* billboard.vert and billboard.frag */
    EmberProgramMaterialQuad, /* material_quad.vert and material.frag */
    EmberProgramMaterialMesh, /* material_mesh.vert and material.frag */
    EmberProgramSurface       /* surface.vert and surface.frag */
} EmberProgram;

/* Shaders give premultiplied linear light. */
typedef enum EmberBlend {
    EmberBlendOver,      /* source + destination * (1 - source alpha), which is also additive. */
    EmberBlendMultiply,  /* destination * (source + 1 - source alpha) */
    EmberBlendDistortion /* Add these to a buffer, as offsets in pixels to sample the image by. */
} EmberBlend;

typedef struct EmberMaterial {
    EmberProgram program;
    const char* defines; /* Lines to put before both shaders. */
    const EmberUniform* uniforms;
    uint32_t uniformCount;
    const EmberSampler* samplers;
    uint32_t samplerCount;
    EmberBlend blend;
    bool writesDepth;
    bool readsSceneDepth;
} EmberMaterial;

typedef enum EmberCull { EmberCullNone, EmberCullBack, EmberCullFront } EmberCull;

/* One instanced draw call. Instances are in the camera's eye space. */
typedef struct EmberBatch {
    uint32_t material;     /* An index into the materials. */
    const EmberMesh* mesh; /* NULL for quads. */
    const float* instances;
    uint32_t instanceCount;
    uint32_t floatsPerInstance;
    EmberCull cull;
    float depth; /* Of its first instance, to sort it among your own translucent objects. */
} EmberBatch;

typedef struct EmberDrawData {
    /* In the order to draw: opaque surfaces, then all else from back to front, then distortion. */
    const EmberBatch* batches;
    uint32_t batchCount;
    const EmberMaterial* materials;
    uint32_t materialCount;

    /* For every material. Set `eyeToClip` to your projection matrix as well. */
    const EmberUniform* uniforms;
    uint32_t uniformCount;

    /* The effects' own lights, to light your scene with. */
    const EmberLight* lights;
    uint32_t lightCount;

    /* The textures and meshes that will not come again. */
    const uint32_t* releasedIds;
    uint32_t releasedCount;
} EmberDrawData;

/* It holds the buffers and the ids for one renderer. */
EMBER_API EmberStatus emberDrawListCreate(EmberContext* context, EmberDrawList** list);
EMBER_API void emberDrawListDestroy(EmberDrawList* list);

/* Sorts and batches different instances together. The data is valid until the list is next built.
 */
EMBER_API EmberStatus emberDrawListBuild(EmberDrawList* list, EmberInstance* const* instances,
                                         size_t count, const EmberView* view,
                                         const EmberDrawData** data);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif
