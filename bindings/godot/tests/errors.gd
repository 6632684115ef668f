## Bad input gets one clear error, and changes nothing.
extends "res://kit.gd"


func test_soft_bodies_give_one_error():
	for i in 2:
		add_child(make(SoftBody3D.new(), {mesh = PlaneMesh.new()}))
	await ticks(5)
	await get_tree().process_frame
	expect_error("Carom has no soft bodies")


func test_bad_rids_and_indices_are_refused():
	var body = rigid(box(), Vector3.ZERO).get_rid()
	PhysicsServer3D.body_set_mode(get_world_3d().space, PhysicsServer3D.BODY_MODE_STATIC)
	expect_error("is not a body")
	PhysicsServer3D.callv("body_set_param", [body, 99, 1.0])
	expect_error("99 is not a valid param")
	PhysicsServer3D.body_remove_shape(body, 1)
	expect_error("There is no shape 1")
	PhysicsServer3D.body_get_direct_state(body).get_contact_impulse(0)
	expect_error("There is no contact 0")
	var joint = PhysicsServer3D.joint_create()
	PhysicsServer3D.hinge_joint_set_flag(joint, PhysicsServer3D.HINGE_JOINT_FLAG_USE_LIMIT, true)
	expect_error("The joint has type")
	PhysicsServer3D.free_rid(joint)
	PhysicsServer3D.free_rid(joint)
	expect_error("freed already")


func test_a_refused_call_returns_nothing():
	var count = 0
	for method in ClassDB.class_get_method_list("PhysicsServer3D", true):
		var takes_rid = method.args.size() == 1 and method.args[0].type == TYPE_RID
		if takes_rid and method.return.type in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_OBJECT]:
			var result = PhysicsServer3D.call(method.name, RID())
			errors.assign(errors.filter(func(text): return "RID(0) is not" not in text))
			check(not result, "%s gave %s" % [method.name, result])
			count += 1
	check(count > 20)


func test_bad_numbers_leave_a_body_as_it_was():
	var body = weightless(box(), Vector3.ZERO, {linear_velocity = Vector3.RIGHT})
	await ticks(1)
	body.linear_velocity = Vector3(NAN, 0, 0)
	expect_error("A velocity is ignored")
	body.apply_central_impulse(Vector3.INF)
	expect_error("impulse.x")
	PhysicsServer3D.body_set_state(body.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, Transform3D().scaled(Vector3.ZERO))
	expect_error("A transform is ignored")
	PhysicsServer3D.body_set_param(body.get_rid(), PhysicsServer3D.BODY_PARAM_MASS, -1)
	expect_error("cannot be -1")
	await ticks(59)
	near(body.position, Vector3.RIGHT, 1e-4)


func test_shapes_that_cannot_be_used_are_left_out():
	rigid(WorldBoundaryShape3D.new(), Vector3.ZERO)
	await ticks(2)
	expect_error("A world boundary is left out")
	fixed(make(ConcavePolygonShape3D.new(), {data = [Vector3.ZERO, Vector3.UP]}), Vector3.ZERO)
	await ticks(2)
	expect_error("needs three for each face")
	queries().intersect_shape(make(PhysicsShapeQueryParameters3D.new(), {shape = mesh([flat_quad(0, 0, 1)])}))
	expect_error("only convex shapes")


func test_frames_and_steps_check_their_arguments():
	var space = get_world_3d().space
	Carom.save_frame(space, 3)
	Carom.save_frame(space, 4)
	Carom.forget_frames(space, 4)
	check(not Carom.restore_frame(space, 3))
	expect_error("frame")
	check(Carom.restore_frame(space, 4))
	check(not Carom.step(space, -1))
	expect_error("must be from 0 to 1")
	add(Area3D.new(), box(), Vector3.ZERO).body_entered.connect(func(_body): Carom.step(space, DT))
	fixed(box(), Vector3.ZERO)
	await ticks(2)
	expect_error("cannot be called from a physics callback")
