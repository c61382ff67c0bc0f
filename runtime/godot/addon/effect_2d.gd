@tool
@icon("effect_2d.svg")
class_name EmberlineEffect2D
extends Node2D
## Plays a pack on the canvas. It draws an [EmberlineEffect3D] into a viewport of its own, which
## covers the part of the effect that is on the screen.

signal finished
signal marker_passed(marker: String)

const COMPOSITE := preload("shaders/composite_2d.gdshader")

## The viewport grows by this many pixels at a time, since each change replaces its buffers.
const SIZE_STEP := 64

## The effect.json of a pack.
@export_file("*.json") var pack := "":
	set(value):
		pack = value
		effect.pack = value
		notify_property_list_changed()
		update_configuration_warnings()
## While it is off, the living particles play on.
@export var emitting := true
## In the editor it always repeats.
@export var when_finished := EmberlineEffect3D.WhenFinished.KEEP
@export_range(0, 4, 0.01, "or_greater") var speed_scale := 1.0
## How long it has already played when it starts.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var prewarm := 0.0
## At 0 it uses the scene's own seed.
@export var random_seed := 0:
	set(value):
		random_seed = value
		effect.random_seed = value
@export_range(1, 500, 1, "or_greater") var pixels_per_metre := 100.0
## How far the camera looks down on the effect, for a game that is seen from above.
@export_range(0, 90, 1, "degrees") var pitch := 0.0

## The effect in 3D, for what this node does not offer.
var effect := EmberlineEffect3D.new()
var _viewport := SubViewport.new()
var _camera := Camera3D.new()
var _sprite := Sprite2D.new()
var _composite := ShaderMaterial.new()


func _init() -> void:
	_viewport.own_world_3d = true
	_viewport.transparent_bg = true
	_viewport.use_hdr_2d = true
	_viewport.positional_shadow_atlas_size = 0
	_viewport.size = Vector2i.ONE * SIZE_STEP
	_camera.environment = Environment.new()
	_composite.shader = COMPOSITE
	_sprite.material = _composite
	_sprite.texture = _viewport.get_texture()
	effect.light_count = 0
	effect.process_mode = PROCESS_MODE_DISABLED
	effect.finished.connect(_finish)
	effect.marker_passed.connect(marker_passed.emit)
	_viewport.add_child(_camera)
	_viewport.add_child(effect)
	add_child(_viewport, false, INTERNAL_MODE_FRONT)
	add_child(_sprite, false, INTERNAL_MODE_FRONT)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process(true)
			RenderingServer.frame_pre_draw.connect(_frame_effect)
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_frame_effect)
		NOTIFICATION_PROCESS:
			_placed_effect().advance(get_process_delta_time() * speed_scale)


## Takes a float or a Color.
func set_parameter(parameter: String, value: Variant) -> void:
	effect.set_parameter(parameter, value)


func get_parameter(parameter: String) -> Variant:
	return effect.get_parameter(parameter)


func fire(trigger: String) -> void:
	_placed_effect().fire(trigger)


func restart() -> void:
	effect.restart()


func seek(time: float) -> void:
	_placed_effect().seek(time)


## Call it after a jump, so that nothing is emitted along the way.
func teleport() -> void:
	_placed_effect().teleport()


func _finish() -> void:
	if when_finished == EmberlineEffect3D.WhenFinished.FREE and not Engine.is_editor_hint():
		queue_free()
	finished.emit()


func _view_basis() -> Basis:
	return Basis(Vector3.LEFT, deg_to_rad(pitch))


## The node moves and rotates in the plane of the screen, whose Y points down.
func _placed_effect() -> EmberlineEffect3D:
	var flat := global_transform
	var depth := sqrt(absf(flat.determinant()))
	var in_view := Transform3D(
		Vector3(flat.x.x, -flat.x.y, 0),
		Vector3(-flat.y.x, flat.y.y, 0),
		Vector3(0, 0, depth),
		Vector3(flat.origin.x, -flat.origin.y, 0) / pixels_per_metre
	)
	var view := Transform3D(_view_basis())
	effect.transform = view * in_view * view.inverse()
	effect.emitting = emitting
	effect.prewarm = prewarm
	effect.when_finished = when_finished
	return effect


func _frame_effect() -> void:
	var bounds := Transform3D(_view_basis()).inverse() * effect.get_bounds()
	var on_canvas := Rect2(
		Vector2(bounds.position.x, -bounds.end.y) * pixels_per_metre,
		Vector2(bounds.size.x, bounds.size.y) * pixels_per_metre
	)
	var to_screen := get_viewport_transform()
	var screen := Rect2(Vector2.ZERO, get_viewport().get_texture().get_size())
	var shown := on_canvas.intersection(to_screen.affine_inverse() * screen)
	_sprite.visible = shown.has_area() and not is_zero_approx(global_transform.determinant())
	effect.visible = _sprite.is_visible_in_tree()
	_viewport.render_target_update_mode = (
		SubViewport.UPDATE_ALWAYS if effect.visible else SubViewport.UPDATE_DISABLED
	)
	if not effect.visible:
		return

	# One pixel of the viewport is one of the screen.
	var zoom := to_screen.get_scale().abs().y
	var needed := Vector2i((shown.size * zoom / SIZE_STEP).ceil()) * SIZE_STEP
	if needed.max(_viewport.size) != _viewport.size:
		_viewport.size = needed.max(_viewport.size)
	var centre := to_screen.affine_inverse() * (to_screen * shown.get_center()).round()
	var eye := Vector3(centre.x / pixels_per_metre, -centre.y / pixels_per_metre, bounds.end.z + 1)
	_camera.transform = Transform3D(_view_basis(), _view_basis() * eye)
	_camera.set_orthogonal(_viewport.size.y / (zoom * pixels_per_metre), 0.5, bounds.size.z + 2)
	_camera.force_update_transform()
	_sprite.global_transform = Transform2D(0, Vector2.ONE / zoom, 0, centre)

	var look := effect.loaded_pack.info
	_composite.set_shader_parameter("toneMap", look.tone_map)
	_composite.set_shader_parameter("exposure", look.exposure)
	_composite.set_shader_parameter("isCanvasLinear", get_viewport().use_hdr_2d)
	RenderingServer.canvas_item_set_copy_to_backbuffer(_sprite.get_canvas_item(), true, Rect2())


func _get_configuration_warnings() -> PackedStringArray:
	return effect._get_configuration_warnings()


func _get_property_list() -> Array[Dictionary]:
	return effect._get_property_list()


func _get(property: StringName) -> Variant:
	return effect._get(property)


func _set(property: StringName, value: Variant) -> bool:
	return effect._set(property, value)


func _property_can_revert(property: StringName) -> bool:
	return effect._property_can_revert(property)


func _property_get_revert(property: StringName) -> Variant:
	return effect._property_get_revert(property)
