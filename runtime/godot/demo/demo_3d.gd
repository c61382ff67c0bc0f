extends Node3D

const EXPLOSION := "res://effects/explosion/effect.json"

## Held so that it is loaded only once.
var explosion := EmberlinePack.open(EXPLOSION)

@onready var _camera: Camera3D = $Camera
@onready var _sparks: EmberlineEffect3D = $Sparks


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://demo_2d.tscn")
	if event is not InputEventMouse:
		return
	var pointer := (event as InputEventMouse).position
	var ground: Variant = Plane.PLANE_XZ.intersects_ray(
		_camera.project_ray_origin(pointer), _camera.project_ray_normal(pointer)
	)
	if ground == null:
		return
	_sparks.position = ground + Vector3(0, 0.5, 0)
	if event.is_pressed():
		var effect := EmberlineEffect3D.new()
		effect.pack = EXPLOSION
		effect.position = ground
		effect.random_seed = randi()
		effect.when_finished = EmberlineEffect3D.WhenFinished.FREE
		add_child(effect)
