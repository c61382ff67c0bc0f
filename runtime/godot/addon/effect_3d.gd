@tool
@icon("effect_3d.svg")
class_name EmberlineEffect3D
extends Node3D
## Plays a pack that Emberline has written. Its particles in world space stay behind as it moves.

## Its last particle has died. An effect that emits for ever must first stop [member emitting].
signal finished
## The timeline has passed one of the artist's markers.
signal marker_passed(marker: String)
## The shape is one of [member colliders], or null for one of the effect's own. Connect before the
## effect starts.
signal particle_collided(emitter: String, at: Vector3, normal: Vector3, shape: CollisionShape3D)
## Connect before the effect starts.
signal particle_died(emitter: String, at: Vector3)

enum WhenFinished { KEEP, REPEAT, FREE }
enum Event { COLLISION, DEATH, MARKER }

const BatchDrawer := preload("batch_drawer.gd")
const Runtime := preload("runtime.gd")
const SceneInputs := preload("scene_inputs.gd")
const PARAMETERS := "parameters/"

## The effect.json of a pack.
@export_file("*.json") var pack := "":
	set = _set_pack
## While it is off, the living particles play on.
@export var emitting := true
## In the editor it always repeats.
@export var when_finished := WhenFinished.KEEP
@export_range(0, 4, 0.01, "or_greater") var speed_scale := 1.0
## How long it has already played when it starts.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var prewarm := 0.0
## At 0 it uses the scene's own seed.
@export var random_seed := 0:
	set(value):
		random_seed = value
		restart()

@export_group("Stage")
## The stage is the floor, light and gravity that the effect is shown with in Emberline.
@export var draw_stage := false:
	set(value):
		draw_stage = value
		restart()
@export var stage_collides := true:
	set(value):
		stage_collides = value
		restart()

@export_group("Collision")
## Boxes, spheres, capsules and world boundaries.
@export var colliders: Array[CollisionShape3D] = []
@export_range(0, 1) var bounce := 0.5
@export_range(0, 2) var friction := 0.2

@export_group("Drawing")
## The scene's lights that fall on lit particles.
@export var scene_lights: Array[Light3D] = []
## How many of the effect's own lights shine on the scene.
@export_range(0, 8) var light_count := 2
@export_flags_3d_render var layers := 1

var loaded_pack: EmberlinePack
var _overrides: Dictionary[String, Variant] = {}
var _instance := 0
var _has_finished := false
var _drawer := BatchDrawer.new()


func _init() -> void:
	add_child(_drawer, false, INTERNAL_MODE_BACK)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process(true)
			RenderingServer.frame_pre_draw.connect(_draw_effect)
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_draw_effect)
		NOTIFICATION_PROCESS:
			advance(get_process_delta_time() * speed_scale)
		NOTIFICATION_APPLICATION_FOCUS_IN:
			if Engine.is_editor_hint() and loaded_pack and loaded_pack.is_outdated():
				_set_pack(pack)
		NOTIFICATION_PREDELETE:
			restart()


## Takes a float or a Color.
func set_parameter(parameter: String, value: Variant) -> void:
	_overrides[parameter] = value
	if _instance:
		_send_parameter(parameter)


func get_parameter(parameter: String) -> Variant:
	return _overrides.get(parameter, _property_get_revert(PARAMETERS + parameter))


func fire(trigger: String) -> void:
	_send("fire", trigger)


## It starts again from the next frame, where it then is.
func restart() -> void:
	if _instance:
		loaded_pack.runtime.engine.destroy(_instance)
	_instance = 0
	_has_finished = false


func seek(time: float) -> void:
	_send("seek", time)


## Call it after a jump, so that nothing is emitted along the way.
func teleport() -> void:
	_send("teleport", Runtime.to_floats(global_transform))


## Simulates at most 0.25 s. The node calls this itself in every frame.
func advance(seconds: float) -> void:
	if not _start():
		return
	var shapes: Array[CollisionShape3D] = [null]
	var floats := PackedFloat32Array()
	for shape: CollisionShape3D in colliders:
		var described := SceneInputs.collider(shape, bounce, friction)
		if described:
			shapes.append(shape)
			floats += described
	_send("set_colliders", floats)
	_send("set_transform", Runtime.to_floats(global_transform))
	_send("set_emitting", emitting)
	_send("update", seconds)

	for event: Dictionary in _ask("events", []):
		match event.type:
			Event.COLLISION:
				var shape := shapes[event.collider]
				particle_collided.emit(event.name, event.position, event.normal, shape)
			Event.DEATH:
				particle_died.emit(event.name, event.position)
			Event.MARKER:
				marker_passed.emit(event.name)
	var was_finished := _has_finished
	_has_finished = _ask("is_finished", false)
	if _has_finished and not was_finished:
		_finish()


func get_time() -> float:
	return _ask("time", 0.0)


## The box around all that it draws, in world space.
func get_bounds() -> AABB:
	var corners: PackedFloat32Array = _ask("bounds", PackedFloat32Array())
	if corners.is_empty() or corners[0] > corners[3]:
		return AABB()
	var minimum := Vector3(corners[0], corners[1], corners[2])
	return AABB(minimum, Vector3(corners[3], corners[4], corners[5]) - minimum)


## Puts a camera where the scene's own camera is at this time, if it has one.
func match_camera(camera: Camera3D) -> void:
	var own: Dictionary = _ask("camera", {}) if _start() else {}
	if not own:
		return
	var floats: PackedFloat32Array = own.eye_to_world
	var axes := floats.to_byte_array().to_vector4_array()
	camera.global_transform = Transform3D(Projection(axes[0], axes[1], axes[2], axes[3]))
	if own.orthographic_height > 0:
		camera.set_orthogonal(own.orthographic_height, camera.near, camera.far)
	else:
		camera.set_perspective(own.fov, camera.near, camera.far)


func _set_pack(file: String) -> void:
	restart()
	pack = file
	loaded_pack = EmberlinePack.open(file) if file else null
	if loaded_pack and loaded_pack.error:
		push_error(loaded_pack.error)
	notify_property_list_changed()
	update_configuration_warnings()


func _start() -> bool:
	if _instance or not loaded_pack or loaded_pack.error or not is_inside_tree():
		return _instance != 0
	var flags := int(draw_stage) + 2 * int(not stage_collides)
	flags += 4 * int(particle_collided.has_connections()) + 8 * int(particle_died.has_connections())
	var id: Variant = loaded_pack.runtime.engine.create_instance(
		loaded_pack.info.id, random_seed, flags
	)
	if id == null:
		return false
	_instance = id
	for parameter: String in _overrides:
		_send_parameter(parameter)
	_send("set_transform", Runtime.to_floats(global_transform))
	_send("set_emitting", emitting)
	_send("seek", prewarm)
	return true


func _finish() -> void:
	var action := WhenFinished.REPEAT if Engine.is_editor_hint() else when_finished
	if action == WhenFinished.FREE:
		queue_free()
	elif action == WhenFinished.REPEAT and emitting:
		restart()
	finished.emit()


func _send_parameter(parameter: String) -> void:
	var value: Variant = _overrides[parameter]
	var engine := loaded_pack.runtime.engine
	if value is Color:
		var floats := PackedColorArray([value]).to_byte_array().to_float32_array()
		_report(engine.set_color(_instance, parameter, floats))
	else:
		_report(engine.set_number(_instance, parameter, type_convert(value, TYPE_FLOAT)))


func _send(method: StringName, argument: Variant) -> void:
	if _start():
		_report(loaded_pack.runtime.engine.call(method, _instance, argument))


func _ask(method: StringName, fallback: Variant) -> Variant:
	var answer: Variant = loaded_pack.runtime.engine.call(method, _instance) if _instance else null
	return fallback if answer == null else answer


func _report(result: Variant) -> void:
	if result == null:
		push_error("%s: %s" % [name, loaded_pack.runtime.engine.error()])


func _find_camera() -> Camera3D:
	var edited := get_tree().edited_scene_root
	if not edited or edited.get_viewport() != get_viewport():
		return get_viewport().get_camera_3d()
	var editor := Engine.get_singleton("EditorInterface")
	var viewport: Viewport = editor.call("get_editor_viewport_3d")
	return viewport.get_camera_3d()


func _draw_effect() -> void:
	var camera := _find_camera()
	_drawer.visible = camera != null and _instance != 0
	if not _drawer.is_visible_in_tree():
		return
	var view := SceneInputs.view(camera, loaded_pack.info.studio_light)
	var runtime := loaded_pack.runtime
	var data: Variant = runtime.engine.draw(_instance, view, SceneInputs.lights(scene_lights))
	_report(data)
	if data == null:
		return
	var matrices := {
		"cameraToWorld": camera.get_camera_transform(), "eyeToClip": camera.get_camera_projection()
	}
	_drawer.layers = layers
	_drawer.draw(runtime, data, get_bounds(), matrices)
	_drawer.place_lights(data.lights, light_count)


func _get_configuration_warnings() -> PackedStringArray:
	if not loaded_pack:
		return ["Choose the effect.json that Emberline exported as a Game effect."]
	return [loaded_pack.error] if loaded_pack.error else []


## While the pack does not load, the values that were set are still listed, so that they are saved.
func _get_property_list() -> Array[Dictionary]:
	var listed := loaded_pack.parameters if loaded_pack and not loaded_pack.error else _overrides
	var properties: Array[Dictionary] = [{"name": "", "type": 0, "usage": PROPERTY_USAGE_GROUP}]
	for parameter: String in listed:
		var property := {"name": PARAMETERS + parameter, "type": typeof(listed[parameter])}
		if listed[parameter] == null:
			property.type = TYPE_CALLABLE
			property.hint = PROPERTY_HINT_TOOL_BUTTON
			property.hint_string = "Fire %s,Play" % parameter.remove_chars(",")
			property.usage = PROPERTY_USAGE_EDITOR
		properties.append(property)
	return properties


func _get(property: StringName) -> Variant:
	if not property.begins_with(PARAMETERS):
		return null
	var parameter := property.trim_prefix(PARAMETERS)
	var value: Variant = get_parameter(parameter)
	return fire.bind(parameter) if value == null else value


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(PARAMETERS):
		return false
	set_parameter(property.trim_prefix(PARAMETERS), value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	if not loaded_pack or not property.begins_with(PARAMETERS):
		return null
	return loaded_pack.parameters.get(property.trim_prefix(PARAMETERS))
