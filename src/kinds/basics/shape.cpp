#include "kinds/basics/basics.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/geometry/primitive.h"
#include "algo/geometry/time_shift.h"
#include "core/memoize.h"
#include "kinds/basics/shape.h"
#include "model/property_table.h"
#include "sim/capabilities.h"
#include "sim/surface_style.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember::basics {
namespace {

bool isCapsule(const Shape& shape) {
    return shape.type == ShapeType::Capsule;
}

bool isMeshShape(const Shape& shape) {
    return shape.type == ShapeType::Mesh;
}

bool isRound(const Shape& shape) {
    return shape.type == ShapeType::Sphere || isCapsule(shape);
}

bool hasExtent(const Shape& shape) {
    return !isRound(shape) && !isMeshShape(shape);
}

bool isCollider(const Shape& shape) {
    return shape.collides;
}

/// Half the length of a capsule's cylinder, in radii; 0 for other shapes.
double halfLengthOf(const Shape& shape) {
    return isCapsule(shape) ? shape.length / 2 / std::max(shape.radius, 1e-6) : 0;
}

geometry::MeshPtr importedMeshOf(const Shape& shape, const model::Document& document) {
    return model::resolveMesh(document.assets(), sim::meshAssetKey(shape.mesh, shape.meshMaterials),
                              shape.meshNode);
}

geometry::MeshPtr meshOf(const Shape& shape, const model::Document& document) {
    constexpr std::size_t cachedCapsules = 32;
    if (isPrimitive(shape))
        return geometry::unitMesh(static_cast<geometry::Primitive>(shape.type));
    if (isCapsule(shape))
        return memoize<geometry::Mesh, cachedCapsules>(
            halfLengthOf(shape), [&] { return geometry::capsuleMesh(halfLengthOf(shape)); });
    const geometry::MeshPtr mesh = importedMeshOf(shape, document);
    return mesh ? mesh : geometry::builtInMesh("box");
}

geometry::UvProjection naturalProjectionOf(const Shape& shape) {
    if (shape.type == ShapeType::Sphere)
        return geometry::UvProjection::Sphere;
    return shape.type >= ShapeType::Cylinder && !isMeshShape(shape)
               ? geometry::UvProjection::Cylinder
               : geometry::UvProjection::Box;
}

/// The scale to apply to the shape's mesh.
glm::dvec3 sizeOf(const Shape& shape) {
    if (!hasExtent(shape))
        return glm::dvec3(isMeshShape(shape) ? 1 : shape.radius * (isCapsule(shape) ? 1 : 2));
    return {shape.extent.x, shape.type == ShapeType::Plane ? 1 : shape.extent.y, shape.extent.z};
}

bool hasUniformScale(const glm::dmat3& axes) {
    const glm::dmat3 products = glm::transpose(axes) * axes;
    const glm::dmat3 errors = products - glm::dmat3(products[0][0]);
    return glm::length(errors[0]) + glm::length(errors[1]) + glm::length(errors[2]) <=
           1e-9 * products[0][0];
}

/// Planes, and uniformly scaled spheres and capsules, collide analytically. The rest use triangles.
collision::ObstacleShape obstacleOf(const model::Document& document, const model::Object& object,
                                    Interval interval) {
    const auto first = object.settingsAt<Shape>(interval.begin);
    const auto last = object.settingsAt<Shape>(interval.end);
    const glm::dmat4 begin = sim::worldPose(document, object, interval.begin).matrix;
    const glm::dmat4 end = sim::worldPose(document, object, interval.end).matrix;
    if (isRound(last) && hasUniformScale(begin) && hasUniformScale(end))
        return {collision::ObstacleShape::Type::Capsule,
                glm::scale(begin, glm::dvec3(first.radius)),
                glm::scale(end, glm::dvec3(last.radius)),
                {halfLengthOf(first), halfLengthOf(last)}};

    // A box with no thickness still collides.
    const auto colliderSize = [](const Shape& shape) { return glm::max(sizeOf(shape), 1e-6); };
    return {last.type == ShapeType::Plane ? collision::ObstacleShape::Type::Quad
                                          : collision::ObstacleShape::Type::Mesh,
            glm::scale(begin, colliderSize(first)), glm::scale(end, colliderSize(last)),
            glm::dvec2(0), meshOf(last, document)};
}

std::vector<geometry::MorphTarget> morphTargetsOf(const Shape& shape,
                                                  const sim::EvalContext& context) {
    std::vector<geometry::MorphTarget> targets;
    for (const ShapeMorph& entry : shape.morphs) {
        if (const model::Object* object = context.document.findReferenced(entry.target);
            object && &object->kind() == &shapeKind() && entry.weight != 0) {
            const auto target = object->settingsAt<Shape>(context.time);
            if (isPrimitive(shape) && isPrimitive(target))
                targets.push_back(
                    {static_cast<geometry::Primitive>(target.type), sizeOf(target), entry.weight});
        }
    }
    return targets;
}

/// World transforms sampled over ± `seconds`. Empty if the object is static, or if it teleports in
/// that time, since a teleport must not be smeared.
std::vector<glm::dmat4> timeShiftTransforms(const sim::EvalContext& context, double seconds) {
    constexpr int eachSide = 8;
    const Ticks shift = toTicks(seconds);
    std::vector<glm::dmat4> transforms;
    if (shift == 0 || !sim::poseCanMove(context.document, context.object) ||
        sim::teleportsWithin(context.document, context.object,
                             {context.time - shift, context.time + shift}))
        return transforms;
    for (int i = -eachSide; i <= eachSide; ++i)
        transforms.push_back(
            sim::worldPose(context.document, context.object, context.time + shift * i / eachSide)
                .matrix);
    return transforms;
}

/// The shape's mesh at full size, ready to be deformed. A primitive is finely subdivided.
geometry::Mesh deformableMeshOf(const Shape& shape, const model::Document& document,
                                std::span<const geometry::MorphTarget> targets) {
    if (isPrimitive(shape))
        return geometry::morph({static_cast<geometry::Primitive>(shape.type), sizeOf(shape)},
                               targets);

    geometry::Mesh mesh = *meshOf(shape, document);
    for (geometry::Vertex& vertex : mesh.vertices)
        vertex.position *= glm::vec3(sizeOf(shape));
    return mesh;
}

class ShapeBehaviour : public sim::Behaviour,
                       public sim::InfluenceProvider,
                       public sim::SurfaceProvider {
public:
    bool provides(const model::Object& object, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Collider && isCollider(object.stored<Shape>());
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        // A shape that teleports collides only at its destination, not along the way.
        const auto shape = object.settingsAt<Shape>(interval.middle());
        if (sim::poseCanMove(document, object) && sim::teleportsWithin(document, object, interval))
            interval = {interval.end, interval.end};
        influences.colliders.push_back(
            {obstacleOf(document, object, interval), shape.restitution, shape.friction, object.id});
    }

    sim::Surface surface(const sim::EvalContext& context) const override {
        const auto shape = context.object.settingsAt<Shape>(context.time);
        const sim::Pose pose = sim::worldPose(context.document, context.object, context.time);
        return sim::Surface{meshOf(shape, context.document),
                            glm::scale(pose.matrix, sizeOf(shape))};
    }

    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto shape = context.object.settingsAt<Shape>(context.time);
        const std::vector<geometry::MorphTarget> targets = morphTargetsOf(shape, context);
        const std::vector<glm::dmat4> transforms = timeShiftTransforms(context, shape.timeShift);
        if (isMeshShape(shape) && !shape.meshNode.empty() &&
            !importedMeshOf(shape, context.document))
            frameObject.warnings.push_back("has no mesh at the node " + inQuotes(shape.meshNode) +
                                           " of its file, so a box is shown");

        // A shadow catcher's own shadows are already in the footage.
        sim::Surface surface{meshOf(shape, context.document),
                             glm::scale(frameObject.pose.matrix, sizeOf(shape)),
                             image::toPremultipliedLinear(shape.color), true,
                             shape.castsShadow && shape.matteMode != sim::MatteMode::ShadowCatcher};
        if (!targets.empty() || !transforms.empty()) {
            geometry::Mesh mesh = deformableMeshOf(shape, context.document, targets);
            surface.restMesh =
                isPrimitive(shape)
                    ? geometry::morphableMesh(static_cast<geometry::Primitive>(shape.type))
                    : surface.mesh;
            surface.world = frameObject.pose.matrix;
            if (!transforms.empty()) {
                mesh = geometry::applyTimeShift(std::move(mesh), transforms);
                surface.world = glm::translate(glm::dmat4(1), frameObject.pose.position());
            }
            surface.mesh = std::make_shared<geometry::Mesh>(std::move(mesh));
        }
        sim::SurfaceStyle(shape.material, context.document.assets(), naturalProjectionOf(shape))
            .withGloss(shape.gloss)
            .withPattern(sim::proceduralTextureOf(context.document, shape.pattern, context.time),
                         sizeOf(shape))
            .withMatte(shape.matteMode)
            .withDissolve(shape.dissolve, {&surface.meshAtRest(), 1}, sizeOf(shape))
            .addSurfaces(surface, frameObject.surfaces);
    }
};

model::Properties shapeProperties() {
    using namespace model::table;
    PropertyTable<Shape> lines{
        choice("shape", &Shape::type,
               {"box", "sphere", "plane", "cylinder", "cone", "capsule", "mesh"})
            .section("Shape")
            .structural()
            .keywords("primitive, cube, geometry")
            .help("The primitive to use, or a mesh. A plane faces +Y, and a cone points along +Y."),
        vector("extent", &Shape::extent)
            .label("Size")
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(hasExtent)
            .keywords("dimensions")
            .help("The full size of the shape along each axis. A plane ignores Y."),
        number("radius", &Shape::radius)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(isRound)
            .keywords("size")
            .help("The radius of the sphere or the capsule."),
        number("length", &Shape::length)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(isCapsule)
            .keywords("height")
            .help("The length of the capsule's straight part, along Y."),
        meshFile("mesh", &Shape::mesh, geometry::builtInMeshNames(), sim::meshMaterialsKey)
            .when(isMeshShape)
            .keywords("model, import")
            .help("The mesh to draw: a built-in mesh, or an OBJ, PLY, FBX or glTF file."),
        text("mesh_node", &Shape::meshNode)
            .label("Node")
            .placeholder("Whole file")
            .when(isMeshShape)
            .keywords("part, hierarchy")
            .help("The name of one node of the file, whose mesh is drawn alone, about its own "
                  "origin."),
        sim::meshMaterialsProperty(&Shape::meshMaterials).when(isMeshShape),
        color("color", &Shape::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .keywords("albedo, diffuse, material, tint")
            .help("The base colour of the surface."),
        reference("pattern", &Shape::pattern, model::ObjectRole::Pattern)
            .appearanceOnly()
            .keywords("texture, material")
            .help("A procedural 3D texture, such as wood or marble. The colour tints it."),
        number("gloss", &Shape::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .keywords("smoothness, roughness, specular")
            .help("A quick polish, from matte at 0 to shiny at 1. It lowers the roughness."),
        choice("presence", &Shape::matteMode, {"solid", "hold_out", "shadow_catcher"})
            .label("Matte mode")
            .appearanceOnly()
            .optionLabels(
                {{"solid", "Off"}, {"hold_out", "Holdout"}, {"shadow_catcher", "Shadow catcher"}})
            .keywords("holdout, compositing, mask")
            .help("A holdout stands in for a real object in the footage, and only hides what is "
                  "behind it. A shadow catcher also receives the scene's shadows and light; give "
                  "it the real object's colour."),
        flag("casts_shadow", &Shape::castsShadow)
            .label("Cast shadows")
            .appearanceOnly()
            .help("Makes the shape cast shadows."),
    };
    appendProperties(lines, &Shape::material, sim::materialSettingsTable());
    lines.insert(
        lines.end(),
        {
            flag("collides", &Shape::collides)
                .section("Collision")
                .label("Collider")
                .structural()
                .keywords("obstacle, deflector, physics")
                .help("Makes the shape stop particles, agents, characters, rigid bodies and cloth, "
                      "and block lines of sight."),
            number("restitution", &Shape::restitution)
                .label("Bounciness")
                .within(0, 1)
                .dragStep(0.005)
                .keyable()
                .when(isCollider)
                .keywords("elasticity")
                .help(
                    "The fraction of its impact speed that a particle bounces back with. At 0, it "
                    "does not bounce."),
            number("friction", &Shape::friction)
                .within(0, 10)
                .dragStep(0.005)
                .keyable()
                .when(isCollider)
                .keywords("grip")
                .help("Slows particles that slide on the surface, by Coulomb friction. At 0 the "
                      "surface is like ice, and 1 holds a particle on a 45° slope."),
            number("time_shift", &Shape::timeShift)
                .section("Deform")
                .unit("s")
                .within(0, 1)
                .isTime()
                .dragStep(0.001)
                .keyable()
                .appearanceOnly()
                .keywords("smear, squash and stretch, lag")
                .help("Stretches a moving shape: its leading edge runs this far ahead in time, and "
                      "its trailing edge this far behind."),
            list("morphs", &Shape::morphs, "morph",
                 {
                     reference("target", &ShapeMorph::target, model::ObjectRole::Shape)
                         .help("The shape, usually hidden, whose form and size this one blends "
                               "towards."),
                     number("weight", &ShapeMorph::weight)
                         .within(-10, 10)
                         .dragStep(0.005)
                         .keyable()
                         .keywords("influence")
                         .help("The amount of the blend: 0 is this shape and 1 is the target. The "
                               "weights of several targets add up, and may go outside that range."),
                 })
                .label("Morph targets")
                .appearanceOnly()
                .when(isPrimitive)
                .keywords("blend shapes, shape keys")
                .help("Other primitives that this shape can blend into."),
        });
    lines.push_back(sim::dissolveProperty(&Shape::dissolve));
    return properties(lines);
}

std::vector<model::ObjectTemplate> shapeTemplates() {
    const auto withType = [](ShapeType type) {
        return Shape{.type = type, .color = {0.74, 0.72, 0.69, 1}};
    };
    return {
        {"Box", "box", withType(ShapeType::Box), {0, 0.5, 0}},
        {"Sphere", "sphere", withType(ShapeType::Sphere), {0, 0.5, 0}},
        {"Cylinder", "cylinder", withType(ShapeType::Cylinder), {0, 0.5, 0}},
        {"Cone", "cone", withType(ShapeType::Cone), {0, 0.5, 0}},
        {"Capsule", "capsule", withType(ShapeType::Capsule), {0, 1, 0}},
        {"Mesh",
         "mesh",
         Shape{.type = ShapeType::Mesh,
               .color = image::Color(1),
               .meshMaterials = sim::MeshMaterials::Use},
         {0, 0.4, 0}},
        {"Plane", "plane",
         Shape{.type = ShapeType::Plane,
               .extent = {10, 0, 10},
               .color = {0.26, 0.26, 0.28, 1},
               .collides = true}},
    };
}

} // namespace

const model::Kind& shapeKind() {
    static const model::Kind kind =
        model::makeKind<Shape>("shape",
                               "A primitive or an imported mesh, which can also be a collider.",
                               shapeProperties())
            .withBehaviour<ShapeBehaviour>()
            .withRoles({model::ObjectRole::Shape, model::ObjectRole::Surface})
            .withTemplates(shapeTemplates)
            .withTemplateRole(model::TemplateRole::Floor);
    return kind;
}

} // namespace ember::basics
