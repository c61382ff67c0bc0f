#include "kinds/basics/basics.h"

#include "algo/geometry/primitive.h"
#include "algo/geometry/time_shift.h"
#include "algo/geometry/turned_meshes.h"
#include "kinds/basics/shape.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

bool isCapsule(const Shape& shape) {
    return shape.form == ShapeForm::Capsule;
}

bool isModel(const Shape& shape) {
    return shape.form == ShapeForm::Model;
}

bool isRound(const Shape& shape) {
    return shape.form == ShapeForm::Sphere || isCapsule(shape);
}

bool hasExtent(const Shape& shape) {
    return !isRound(shape) && !isModel(shape);
}

bool isCollider(const Shape& shape) {
    return shape.collides;
}

/// Half the length of a capsule's cylinder, in radii; 0 for other shapes.
double halfLengthOf(const Shape& shape) {
    return isCapsule(shape) ? shape.length / 2 / std::max(shape.radius, 1e-6) : 0;
}

MeshPtr meshOf(const Shape& shape, const Document& document) {
    if (isPrimitive(shape))
        return unitMesh(static_cast<Primitive>(shape.form));
    return isModel(shape) ? meshIn(document.assets(), shape.mesh)
                          : std::make_shared<Mesh>(capsuleMesh(halfLengthOf(shape)));
}

/// The scale to apply to the shape's mesh.
glm::dvec3 sizeOf(const Shape& shape) {
    if (!hasExtent(shape))
        return glm::dvec3(isModel(shape) ? 1 : shape.radius * (isCapsule(shape) ? 1 : 2));
    return {shape.extent.x, shape.form == ShapeForm::Plane ? 1 : shape.extent.y, shape.extent.z};
}

bool keepsItsShape(const glm::dmat3& axes) {
    const glm::dmat3 products = glm::transpose(axes) * axes;
    const glm::dmat3 errors = products - glm::dmat3(products[0][0]);
    return glm::length(errors[0]) + glm::length(errors[1]) + glm::length(errors[2]) <=
           1e-9 * products[0][0];
}

/// Planes, and uniformly scaled spheres and capsules, collide analytically. The rest use triangles.
ObstacleShape obstacleOf(const Document& document, const Object& object, Interval interval) {
    const auto first = object.settingsAt<Shape>(interval.begin);
    const auto last = object.settingsAt<Shape>(interval.end);
    const glm::dmat4 begin = worldPose(document, object, interval.begin).matrix;
    const glm::dmat4 end = worldPose(document, object, interval.end).matrix;
    if (isRound(last) && keepsItsShape(begin) && keepsItsShape(end))
        return {ObstacleShape::Form::Capsule,
                glm::scale(begin, glm::dvec3(first.radius)),
                glm::scale(end, glm::dvec3(last.radius)),
                {halfLengthOf(first), halfLengthOf(last)}};

    // A box with no thickness still collides.
    const auto solidSize = [](const Shape& shape) { return glm::max(sizeOf(shape), 1e-6); };
    return {last.form == ShapeForm::Plane ? ObstacleShape::Form::Panel : ObstacleShape::Form::Mesh,
            glm::scale(begin, solidSize(first)), glm::scale(end, solidSize(last)), glm::dvec2(0),
            meshOf(last, document)};
}

std::vector<MorphTarget> morphTargetsOf(const Shape& shape, const Moment& moment) {
    std::vector<MorphTarget> targets;
    for (const Morph& entry : shape.morphs) {
        if (const Object* object = moment.document.follow(entry.target);
            object && entry.weight != 0) {
            const auto target = object->settingsAt<Shape>(moment.time);
            if (isPrimitive(shape) && isPrimitive(target))
                targets.push_back(
                    {static_cast<Primitive>(target.form), sizeOf(target), entry.weight});
        }
    }
    return targets;
}

/// World transforms sampled over ± `seconds`. Empty if the object is static, or if it teleports in
/// that time, since a teleport must not be smeared.
std::vector<glm::dmat4> posesAround(const Moment& moment, double seconds) {
    constexpr int eachSide = 8;
    const Ticks reach = toTicks(seconds);
    std::vector<glm::dmat4> poses;
    if (reach == 0 || !moves(moment.document, moment.object) ||
        jumpsWithin(moment.document, moment.object, {moment.time - reach, moment.time + reach}))
        return poses;
    for (int i = -eachSide; i <= eachSide; ++i)
        poses.push_back(
            worldPose(moment.document, moment.object, moment.time + reach * i / eachSide).matrix);
    return poses;
}

/// The shape's mesh at full size, ready to be deformed. A primitive is finely subdivided.
Mesh pliableMeshOf(const Shape& shape, const Document& document,
                   std::span<const MorphTarget> targets) {
    if (isPrimitive(shape))
        return morph({static_cast<Primitive>(shape.form), sizeOf(shape)}, targets);

    Mesh mesh = *meshOf(shape, document);
    for (Vertex& vertex : mesh.vertices)
        vertex.position *= glm::vec3(sizeOf(shape));
    return mesh;
}

class ShapeBehaviour : public Behaviour, public InfluenceProvider, public SurfaceProvider {
public:
    bool provides(const Object& object, Influence influence) const override {
        return influence == Influence::Collider && isCollider(object.stored<Shape>());
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        // A shape that teleports collides only at its destination, not along the way.
        const auto shape = object.settingsAt<Shape>(interval.middle());
        if (moves(document, object) && jumpsWithin(document, object, interval))
            interval = {interval.end, interval.end};
        surroundings.colliders.push_back(
            {obstacleOf(document, object, interval), shape.restitution, shape.friction, object.id});
    }

    Surface body(const Moment& moment) const override {
        const auto shape = moment.object.settingsAt<Shape>(moment.time);
        const Pose pose = worldPose(moment.document, moment.object, moment.time);
        return Surface{meshOf(shape, moment.document), glm::scale(pose.matrix, sizeOf(shape))};
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const auto shape = moment.object.settingsAt<Shape>(moment.time);
        const std::vector<MorphTarget> targets = morphTargetsOf(shape, moment);
        const std::vector<glm::dmat4> poses = posesAround(moment, shape.timeShift);
        const glm::vec4 color = toPremultipliedLinear(shape.color);
        const std::optional<Pattern> painted =
            patternOf(moment.document, shape.pattern, moment.time);
        const auto coatAt = [&](const glm::dvec3& stretch) {
            return shape.presence == Presence::Solid
                       ? coatOf(shape.gloss, painted, stretch)
                       : std::make_shared<const Coat>(Coat{
                             .pattern = painted, .stretch = stretch, .presence = shape.presence});
        };

        // A shadow catcher's own shadows are already in the footage.
        const bool casts = shape.castsShadow && shape.presence != Presence::Catcher;
        if (targets.empty() && poses.empty()) {
            shown.surfaces.push_back({meshOf(shape, moment.document),
                                      glm::scale(shown.pose.matrix, sizeOf(shape)), color, true,
                                      casts, coatAt(sizeOf(shape))});
            return;
        }

        Mesh mesh = pliableMeshOf(shape, moment.document, targets);
        glm::dmat4 world = shown.pose.matrix;
        if (!poses.empty()) {
            mesh = shiftInTime(std::move(mesh), poses);
            world = glm::translate(glm::dmat4(1), shown.pose.position());
        }
        shown.surfaces.push_back({std::make_shared<Mesh>(std::move(mesh)), world, color, true,
                                  casts, coatAt(glm::dvec3(1))});
    }
};

Properties shapeProperties() {
    using namespace table;
    return properties<Shape>({
        choice("shape", &Shape::form,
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
        meshFile("mesh", &Shape::mesh, builtInMeshNames())
            .when(isModel)
            .keywords("model, import")
            .help("The mesh to draw: a built-in mesh, or an OBJ, PLY, FBX or glTF file."),
        color("color", &Shape::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .keywords("albedo, diffuse, material, tint")
            .help("The base colour of the surface."),
        reference("pattern", &Shape::pattern, ObjectRole::Pattern)
            .lookOnly()
            .keywords("texture, material")
            .help("A procedural 3D texture, such as wood or marble. The colour tints it."),
        number("gloss", &Shape::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .lookOnly()
            .keywords("smoothness, roughness, specular")
            .help("The shininess of the surface, from matt at 0 to polished at 1."),
        choice("presence", &Shape::presence, {"solid", "hold_out", "shadow_catcher"})
            .label("Matte mode")
            .lookOnly()
            .optionLabels(
                {{"solid", "Off"}, {"hold_out", "Holdout"}, {"shadow_catcher", "Shadow catcher"}})
            .keywords("holdout, compositing, mask")
            .help("A holdout stands in for a real object in the footage, and only hides what is "
                  "behind it. A shadow catcher also receives the scene's shadows and light; give "
                  "it the real object's colour."),
        flag("casts_shadow", &Shape::castsShadow)
            .label("Cast shadows")
            .lookOnly()
            .help("Makes the shape cast shadows."),
        flag("collides", &Shape::collides)
            .section("Collision")
            .label("Collider")
            .structural()
            .keywords("obstacle, deflector, physics")
            .help("Makes the shape stop particles, agents, characters, rigid bodies and cloth, and "
                  "block lines of sight."),
        number("restitution", &Shape::restitution)
            .label("Bounciness")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isCollider)
            .keywords("elasticity")
            .help("The fraction of its impact speed that a particle bounces back with. At 0, it "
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
            .lookOnly()
            .keywords("smear, squash and stretch, lag")
            .help("Stretches a moving shape: its leading edge runs this far ahead in time, and its "
                  "trailing edge this far behind."),
        list("morphs", &Shape::morphs, "morph",
             {
                 reference("target", &Morph::target, ObjectRole::Shape)
                     .help(
                         "The shape, usually hidden, whose form and size this one blends towards."),
                 number("weight", &Morph::weight)
                     .within(-10, 10)
                     .dragStep(0.005)
                     .keyable()
                     .keywords("influence")
                     .help("The amount of the blend: 0 is this shape and 1 is the target. The "
                           "weights of several targets add up, and may go outside that range."),
             })
            .label("Morph targets")
            .lookOnly()
            .when(isPrimitive)
            .keywords("blend shapes, shape keys")
            .help("Other primitives that this shape can blend into."),
    });
}

std::vector<Starter> shapeStarters() {
    const auto solid = [](ShapeForm form) {
        return Shape{.form = form, .color = {0.74, 0.72, 0.69, 1}};
    };
    return {
        {"Box", "box", solid(ShapeForm::Box), {0, 0.5, 0}},
        {"Sphere", "sphere", solid(ShapeForm::Sphere), {0, 0.5, 0}},
        {"Cylinder", "cylinder", solid(ShapeForm::Cylinder), {0, 0.5, 0}},
        {"Cone", "cone", solid(ShapeForm::Cone), {0, 0.5, 0}},
        {"Capsule", "capsule", solid(ShapeForm::Capsule), {0, 1, 0}},
        {"Mesh", "mesh", solid(ShapeForm::Model), {0, 0.4, 0}},
        {"Plane", "plane",
         Shape{.form = ShapeForm::Plane,
               .extent = {10, 0, 10},
               .color = {0.26, 0.26, 0.28, 1},
               .collides = true}},
    };
}

} // namespace

const Kind& shapeKind() {
    static const Kind kind =
        makeKind<Shape>("shape", "A primitive or an imported mesh, which can also be a collider.",
                        shapeProperties())
            .doing<ShapeBehaviour>()
            .withRoles({ObjectRole::Shape})
            .offering(shapeStarters())
            .meeting(Need::Floor);
    return kind;
}

} // namespace ember
