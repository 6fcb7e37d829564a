//! A tick's intents, sorted into the steps of each character.

use crate::base::Result;
use crate::base::limits::MAX_INTENTS_PER_CHARACTER;
use crate::character::Intent;
use crate::kernel::intent::CharacterIntent;
use crate::kernel::output::{Correction, CorrectionCode};
use crate::kernel::state::{Record, Table};

/// The keys and indices of the intents, sorted.
#[derive(Default)]
pub(super) struct IntentQueue(Vec<(u64, u32)>);

impl IntentQueue {
    /// Sorts the intents by character, and turns away those that cannot be used.
    pub fn fill(
        &mut self,
        table: &Table,
        intents: &[CharacterIntent],
        corrections: &mut Vec<Correction>,
    ) -> Result<()> {
        self.0.clear();
        for (i, intent @ CharacterIntent { entity, .. }) in intents.iter().enumerate() {
            let record = table.current(entity.key());
            (entity.check("entity").and(record.map_or(Ok(()), |record| entity.check_same(record.id(), "entity"))))
                .map_err(|e| e.within_item("intents", i))?;
            let (code, cause) = match (record, intent.check()) {
                (None, ..) => (CorrectionCode::EntityMissing, "it does not exist".into()),
                (Some(record), ..) if record.def.character.is_none() => {
                    (CorrectionCode::IntentRequiresCharacter, "it has no characterMovement.enableKcc".into())
                }
                (_, Err(fault)) => (CorrectionCode::IntentInvalid, fault.to_string()),
                _ => {
                    self.0.push((entity.key(), i as u32));
                    continue;
                }
            };
            corrections
                .push(code.about(record.map_or(entity, Record::id), format!("{cause}, so its intent is dropped")));
        }
        self.0.sort_unstable();
        Ok(())
    }

    /// The steps of one character.
    pub fn steps_of(
        &self,
        record: &Record,
        intents: &[CharacterIntent],
        corrections: &mut Vec<Correction>,
    ) -> QueuedSteps {
        let (key, movement) = (record.id().key(), record.def.entity.character_movement.as_ref());
        let own = self.0[self.0.partition_point(|queued| queued.0 < key)..].iter().take_while(|queued| queued.0 == key);
        let skips_repeats = movement.is_some_and(|movement| movement.last_sequence.is_some());
        let mut queued = QueuedSteps { steps: Default::default(), count: 0, sequence: record.motion.sequence };
        for CharacterIntent { intent, sequence, .. } in own.map(|queued| &intents[queued.1 as usize]) {
            if skips_repeats && sequence.is_some() && *sequence <= queued.sequence {
                continue;
            }
            let Some(step) = queued.steps.get_mut(queued.count) else {
                let what = format!("a tick takes {MAX_INTENTS_PER_CHARACTER} of its intents, so the rest are dropped");
                corrections.push(CorrectionCode::IntentBudgetExceeded.about(record.id(), what));
                break;
            };
            (*step, queued.sequence) = (*intent, sequence.or(queued.sequence));
            queued.count += 1;
        }
        queued.count = queued.count.max(movement.is_some_and(|movement| movement.step_without_intent).into());
        queued
    }
}

/// The steps that one character takes in this tick.
pub(super) struct QueuedSteps {
    steps: [Intent; MAX_INTENTS_PER_CHARACTER],
    count: usize,
    pub sequence: Option<u64>,
}

impl QueuedSteps {
    pub fn intents(&self) -> &[Intent] {
        &self.steps[..self.count]
    }
}
