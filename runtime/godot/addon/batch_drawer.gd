@tool
extends Node3D
## Draws one frame's batches, with a MultiMesh for each. Their instances are all in one texture.

const Runtime := preload("runtime.gd")

## As in draw_data.h.
const TEXTURE_WIDTH := 256
const TEXEL_BYTES := 16

## In metres. It keeps the batches in order, and is too small to matter among other objects.
const SORTING_STEP := 1e-4

var layers := 1
var _slots: Array[Slot] = []
var _lamps: Array[OmniLight3D] = []
var _instances := ImageTexture.new()


func _init() -> void:
	top_level = true
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func draw(runtime: Runtime, data: Dictionary, bounds: AABB, view: Dictionary) -> void:
	runtime.take_resources(data)
	_upload(data.instances)
	var shared := _to_parameters(data.uniforms)
	shared.merge(view)
	shared.instances = _instances

	var batches: Array = data.batches
	if not _can_distort():
		batches = batches.filter(
			func(batch: Dictionary) -> bool:
				return data.materials[batch.material].blend != Runtime.Blend.DISTORTION
		)
	while _slots.size() < batches.size():
		_slots.append(Slot.new())
		add_child(_slots[-1])
	for i: int in _slots.size():
		var slot := _slots[i]
		slot.visible = i < batches.size()
		if not slot.visible:
			continue
		var batch: Dictionary = batches[i]
		var described: Dictionary = data.materials[batch.material]
		if slot.settings != [described, batch.cull]:
			slot.settings = [described, batch.cull]
			slot.surface.shader = runtime.shader_for(described, batch.cull)
			slot.set_parameters(_material_parameters(runtime, described))
		slot.set_parameters(shared)
		slot.surface.set_shader_parameter("firstTexel", batch.first_texel)
		slot.set_instances(runtime.meshes[batch.mesh], batch.count, bounds)
		slot.layers = layers

		# Godot copies the screen before it draws anything translucent, so distortion goes first.
		slot.sorting_offset = i * SORTING_STEP
		slot.surface.render_priority = -1 if described.blend == Runtime.Blend.DISTORTION else 0


func place_lights(lights: Array, most: int) -> void:
	var lamps := lights.filter(func(light: Dictionary) -> bool: return not light.is_directional)
	lamps.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return _energy(a) > _energy(b))
	while _lamps.size() < mini(lamps.size(), most):
		_lamps.append(OmniLight3D.new())
		_lamps[-1].omni_attenuation = 2
		add_child(_lamps[-1])
	for i: int in _lamps.size():
		var energy := _energy(lamps[i]) if i < mini(lamps.size(), most) else 0.0
		_lamps[i].visible = energy > 0
		if energy > 0:
			var color: Vector3 = lamps[i].color / energy
			_lamps[i].position = lamps[i].position
			_lamps[i].light_color = Color(color.x, color.y, color.z).linear_to_srgb()
			_lamps[i].light_energy = energy
			_lamps[i].omni_range = 16 * sqrt(energy)


## It needs an opaque copy of the screen in linear light.
func _can_distort() -> bool:
	var method := RenderingServer.get_current_rendering_method()
	return method != "gl_compatibility" and not get_viewport().transparent_bg


static func _energy(light: Dictionary) -> float:
	var color: Vector3 = light.color
	return color[color.max_axis_index()]


func _upload(bytes: PackedByteArray) -> void:
	@warning_ignore("integer_division")
	var height := bytes.size() / (TEXTURE_WIDTH * TEXEL_BYTES)
	var image := Image.create_from_data(TEXTURE_WIDTH, height, false, Image.FORMAT_RGBAF, bytes)
	if _instances.get_height() == height:
		_instances.update(image)
	else:
		_instances.set_image(image)


static func _material_parameters(runtime: Runtime, described: Dictionary) -> Dictionary:
	var parameters := _to_parameters(described.uniforms)
	for sampler: Dictionary in described.samplers:
		var sampler_name: String = sampler.name
		var wrap: Vector2 = Vector2(sampler.wrap_u, sampler.wrap_v)
		parameters[sampler_name.remove_chars("[]")] = runtime.textures[sampler.texture]
		parameters[sampler_name + "Wrap"] = wrap
	return parameters


## Gives each uniform its type in Godot, and joins the elements of arrays.
static func _to_parameters(uniforms: Dictionary) -> Dictionary:
	var parameters := {}
	for uniform: String in uniforms:
		var floats: PackedFloat32Array = uniforms[uniform]
		if uniform.ends_with("]"):
			var array := uniform.get_slice("[", 0)
			var joined: PackedFloat32Array = parameters.get(array, PackedFloat32Array())
			joined.resize(uniform.get_slice("[", 1).to_int() * floats.size())
			parameters[array] = joined + floats
		elif floats.size() == 1:
			parameters[uniform] = floats[0]
		elif floats.size() == 4:
			parameters[uniform] = floats.to_byte_array().to_vector4_array()[0]
		else:
			var columns := floats.to_byte_array().to_vector3_array()
			parameters[uniform] = columns[0]
			if columns.size() == 3:
				parameters[uniform] = Basis(columns[0], columns[1], columns[2])
	return parameters


class Slot:
	extends MultiMeshInstance3D

	var surface := ShaderMaterial.new()
	var settings: Array = []

	func _init() -> void:
		material_override = surface
		cast_shadow = SHADOW_CASTING_SETTING_OFF
		gi_mode = GI_MODE_DISABLED
		multimesh = MultiMesh.new()
		multimesh.transform_format = MultiMesh.TRANSFORM_3D

	func set_parameters(parameters: Dictionary) -> void:
		for parameter: String in parameters:
			surface.set_shader_parameter(parameter, parameters[parameter])

	func set_instances(mesh: Mesh, count: int, bounds: AABB) -> void:
		multimesh.custom_aabb = bounds
		if multimesh.mesh != mesh:
			multimesh.mesh = mesh
		if multimesh.instance_count < count:
			multimesh.instance_count = nearest_po2(count)
		multimesh.visible_instance_count = count
