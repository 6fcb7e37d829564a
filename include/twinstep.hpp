// Twinstep for C++17. MIT OR Apache-2.0.
//
//     using namespace twinstep;
//     Collider ball(Shape(TWINSTEP_SHAPE_SPHERE));
//     Kernel room = Kernel::create({Entity(1).position({0, 5, 0}).rigid_body(RigidBody().mass(30)).collider(ball)});
//     for (const twinstep_moved &body : room.step().moved()) draw(body.entity, body.position);
//
// Builders  Each struct that twinstep.h takes has a class with a method for each field. It owns what it points to.
// Calls     Each function is a method of its handle's class, or else stands in the namespace. Optional arguments come
//           last, and what the C function gives through pointers is returned.
// Errors    `room.step()` throws a twinstep::Error, and `room.try_step()` returns a twinstep::Result. With exceptions
//           switched off, all that throws is left out.
// Lists     A twinstep::List knows the type of its items, and keeps them alive.

#ifndef TWINSTEP_HPP
#define TWINSTEP_HPP

#include "twinstep/builders.hpp"
#include "twinstep/calls.hpp"
#include "twinstep/raw.hpp"

#endif
