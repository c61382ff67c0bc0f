extends Node2D

@onready var _sparks: EmberlineEffect2D = $Sparks


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://demo_3d.tscn")
	elif event is InputEventMouseMotion:
		_sparks.position = get_global_mouse_position()
