//! The layout of a tick's output. `bindings/ts/kernel/output.ts` reads it.

use twinstep::{Event, Result, TickOutput, VehicleReport};

use crate::reply::Reply;

impl Reply {
    pub fn tick_output(&mut self, output: &TickOutput) -> Result<()> {
        self.number(output.tick as f64);
        self.flag(output.epoch_restarted);
        let moved = &output.moved;
        self.ids(&moved.ids);
        self.numbers(&moved.positions);
        self.numbers(&moved.rotations);
        self.numbers(&moved.linear_velocities);
        self.numbers(&moved.angular_velocities);
        self.count(output.characters.len());
        for character in &output.characters {
            self.id(&character.entity);
            self.state(&character.player_state());
            self.optional_tick(character.sequence);
        }
        self.vehicles(&output.vehicles);
        self.events(&output.events);
        // Most ticks have no impacts, effects or corrections, so those can afford to cross as JSON.
        let has_rare = !(output.impacts.is_empty() && output.effects.is_empty() && output.corrections.is_empty());
        self.flag(has_rare);
        if has_rare { self.json(&(&output.impacts, &output.effects, &output.corrections)) } else { Ok(()) }
    }

    pub fn events(&mut self, events: &[Event]) {
        self.count(events.len());
        for event in events {
            self.name(event.kind.as_str());
            self.id(&event.a);
            self.id(&event.b);
        }
    }

    fn vehicles(&mut self, vehicles: &[VehicleReport]) {
        self.count(vehicles.len());
        for vehicle in vehicles {
            self.id(&vehicle.entity);
            self.number(vehicle.speed);
            self.count(vehicle.wheels.len());
            for wheel in &vehicle.wheels {
                self.flag(wheel.ground.is_some());
                wheel.ground.iter().for_each(|ground| self.id(ground));
                self.numbers(&[wheel.suspension_length, wheel.rotation, wheel.steer, wheel.slip]);
            }
        }
    }

    /// A tick or a sequence; -1 for none.
    pub fn optional_tick(&mut self, tick: Option<u64>) {
        self.number(tick.map_or(-1.0, |tick| tick as f64));
    }
}
