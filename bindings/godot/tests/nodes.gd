## The nodes that Godot builds on top of the server.
extends "res://kit.gd"


func test_a_vehicle_drives_steers_and_brakes():
	fixed(box(400, 1, 400), Vector3(0, -0.5, 0))
	var car = VehicleBody3D.new()
	for i in 4:
		car.add_child(make(VehicleWheel3D.new(), {position = Vector3(i % 2 * 2 - 1, -0.2, i / 2 * 3 - 1.5), use_as_traction = true,
				use_as_steering = i >= 2, suspension_stiffness = 50.0, wheel_friction_slip = 2.0}))
	add(car, box(1.6, 0.5, 4), Vector3(0, 1, 0), {mass = 400.0, center_of_mass_mode = 1, center_of_mass = Vector3(0, -0.3, 0)})
	await ticks(90)
	check(car.get_child(0).is_in_contact())
	near(car.position.y, 0.75, 0.01)
	car.engine_force = 300
	await ticks(120)
	near(car.linear_velocity, Vector3(0, 0, 30 * (1 - exp(-0.2))), 0.1)
	car.engine_force = 0
	car.steering = 0.2
	await ticks(60)
	near(car.angular_velocity.y, car.linear_velocity.length() * tan(0.2) / 3, 0.03)
	car.brake = 20
	await ticks(90)
	near(car.linear_velocity.length(), 0, 0.2)


## Five physical bones in a row, 0.6 m apart.
func limb(angles, bone_length, properties_of):
	var skeleton = make(Skeleton3D.new(), {position = Vector3(0, 1, 0), rotation = angles})
	var simulator = PhysicalBoneSimulator3D.new()
	skeleton.add_child(simulator)
	for i in 5:
		skeleton.add_bone("bone%d" % i)
		skeleton.set_bone_parent(i, i - 1)
		skeleton.set_bone_rest(i, Transform3D(Basis(), Vector3(0, 0.6, 0)))
		var bone = make(PhysicalBone3D.new(), properties_of.call(i).merged({bone_name = "bone%d" % i,
				body_offset = Transform3D(Basis(), Vector3(0, 0.3, 0)), joint_offset = Transform3D(Basis(), Vector3(0, -0.3, 0))}))
		attach(bone, box(0.2, bone_length, 0.2))
		simulator.add_child(bone)
	skeleton.reset_bone_poses()
	add_child(skeleton)
	return simulator.get_children()


func test_physical_bones_fall_and_stay_joined():
	ground()
	var bones = limb(Vector3(0.1, 0, 0.4), 0.35, func(i): return {joint_type = i + 1, angular_damp = 3.0})
	await ticks(10)
	var start = bones[4].global_position
	check(start.y > 3)
	bones[0].get_parent().physical_bones_start_simulation()
	await ticks(240)
	for i in 5:
		check(bones[i].global_position.y > 0.07 and bones[i].global_position.y < 1)
		if i > 0 and bones[i].joint_type != PhysicalBone3D.JOINT_TYPE_SLIDER:
			near(bones[i].to_global(Vector3(0, -0.3, 0)), bones[i - 1].to_global(Vector3(0, 0.3, 0)), 0.02)


func test_shapes_and_bodies_may_be_made_on_other_threads():
	var made = []
	made.resize(400)
	var task = WorkerThreadPool.add_group_task(func(i):
		made[i] = RigidBody3D.new()
		attach(made[i], sphere()), made.size())
	rigid(box(), Vector3(0, 0, 9))
	await ticks(5)
	WorkerThreadPool.wait_for_group_task_completion(task)
	for i in made.size():
		made[i].position.x = 2 * i
		add_child(made[i])
	await ticks(30)
	check(made.all(func(body): return body.position.y < -1))


func test_bones_that_overlap_at_their_joints_lie_still():
	var bones = limb(Vector3.ZERO, 0.8, func(_i): return {joint_type = PhysicalBone3D.JOINT_TYPE_CONE, gravity_scale = 0.0})
	bones[0].get_parent().physical_bones_start_simulation()
	await ticks(60)
	for bone in bones:
		near(bone.angular_velocity, Vector3.ZERO, 0.01)
