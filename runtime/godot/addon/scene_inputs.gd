@tool
extends RefCounted
## Describes Godot's cameras, lights and collision shapes as the arrays that engine.cpp reads.

enum Shape { PLANE, BOX, CAPSULE }

const Runtime := preload("runtime.gd")

## The side of the square that stands for a WorldBoundaryShape3D, in metres.
const BOUNDARY_SIZE := 2000.0


static func view(camera: Camera3D, studio_light: float) -> PackedFloat32Array:
	var projection := camera.get_camera_projection()
	var half_height := 1 / absf(projection.y.y)
	var height := 2 * half_height if projection.is_orthogonal() else 0.0
	var pixels := maxf(camera.get_viewport().get_texture().get_height(), 1)
	var lens := PackedFloat32Array([rad_to_deg(2 * atan(half_height)), height, pixels, studio_light])
	return Runtime.to_floats(camera.get_camera_transform()) + lens


static func lights(nodes: Array[Light3D]) -> PackedFloat32Array:
	var floats := PackedFloat32Array()
	for light: Light3D in nodes:
		if not is_instance_valid(light) or not light.is_visible_in_tree():
			continue
		var color := light.light_color.srgb_to_linear() * light.light_energy
		var vectors := PackedVector3Array(
			[light.global_position, -light.global_basis.z, Vector3(color.r, color.g, color.b)]
		)
		var angle := light.get_param(Light3D.PARAM_SPOT_ANGLE) if light is SpotLight3D else 0.0
		floats += vectors.to_byte_array().to_float32_array()
		floats += PackedFloat32Array([angle / 2, angle, float(light is DirectionalLight3D)])
	return floats


## Empty if particles cannot collide with it.
static func collider(node: CollisionShape3D, bounce: float, friction: float) -> PackedFloat32Array:
	if not is_instance_valid(node) or not node.is_inside_tree() or node.disabled:
		return []
	var shape := Shape.CAPSULE
	var half_length := 0.0
	var local := Transform3D.IDENTITY
	if node.shape is BoxShape3D:
		shape = Shape.BOX
		local = local.scaled((node.shape as BoxShape3D).size)
	elif node.shape is SphereShape3D:
		local = local.scaled(Vector3.ONE * (node.shape as SphereShape3D).radius)
	elif node.shape is CapsuleShape3D:
		var capsule := node.shape as CapsuleShape3D
		half_length = capsule.height / (2 * capsule.radius) - 1
		local = local.scaled(Vector3.ONE * capsule.radius)
	elif node.shape is WorldBoundaryShape3D:
		var plane := (node.shape as WorldBoundaryShape3D).plane.normalized()
		var axes := Basis(Quaternion(Vector3.UP, plane.normal)) * BOUNDARY_SIZE
		shape = Shape.PLANE
		local = Transform3D(axes, plane.get_center())
	else:
		return []
	var floats := PackedFloat32Array([shape, half_length, bounce, friction])
	return floats + Runtime.to_floats(node.global_transform * local)
