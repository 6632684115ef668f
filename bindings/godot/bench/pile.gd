## 5,000 boxes, spheres and capsules fall into a bin. None may sleep.
extends "res://timed.gd"

const SIDE: int = 25
const SPACING: float = 1.25


func _ready() -> void:
	var half := SIDE * SPACING / 2 + 0.5
	add_wall(Vector3(60, 2, 60), Vector3.DOWN)
	for side: float in [-1, 1]:
		add_wall(Vector3(1, 40, 2 * half), Vector3(side * half, 20, 0))
		add_wall(Vector3(2 * half, 40, 1), Vector3(0, 20, side * half))
	var box := BoxShape3D.new()
	box.size = Vector3.ONE * 0.8
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.35
	capsule.height = 1.2
	var shapes: Array[Shape3D] = [box, SphereShape3D.new(), capsule]
	for i in 5000:
		var body := RigidBody3D.new()
		body.can_sleep = false
		body.position = Vector3(i % SIDE - (SIDE - 1) / 2.0, 1 + i / (SIDE * SIDE), i / SIDE % SIDE - (SIDE - 1) / 2.0) * SPACING
		body.rotation = Vector3(random.randf(), random.randf(), random.randf()) * TAU
		add_shape(body, shapes[random.randi() % 3])
		add_child(body)
		bodies.append(body)
