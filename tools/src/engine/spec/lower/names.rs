//! Gives out slots, and knows which name means which.

use crate::basics::text;
use crate::spec::error::{Error, Result, refuse};
use crate::spec::expr::{Slot, View};
use crate::spec::part::{
    Bounds, Content, Format, Kind, Layout, Part, Repetition, Scalar, SlotFacts,
};
use crate::spec::syntax::{KEYWORDS, Span};

#[derive(Default)]
pub struct NameTable<'a> {
    pub slots: Vec<SlotFacts>,
    /// The latest comes last.
    bindings: Vec<Binding<'a>>,
    /// The names of this line's earlier forms, which a later form may share.
    siblings: Vec<Binding<'a>>,
    /// The length slots of the repetitions that are being read.
    open: Vec<Slot>,
}

#[derive(Clone)]
struct Binding<'a> {
    name: &'a str,
    slot: Slot,
    /// How many repetitions were open where it was named.
    level: usize,
    /// Only some forms of its line have it.
    is_partial: bool,
}

/// The slots that each form of a line fills.
pub struct Forms {
    first_binding: usize,
    slots: Vec<Vec<Slot>>,
}

impl Forms {
    /// The forms that have every one of these slots that any form has.
    pub fn forms_with(&self, used: &[Slot]) -> Vec<usize> {
        let is_own = |slot: &&Slot| self.slots.iter().any(|form| form.contains(slot));
        let has_all =
            |form: &usize| used.iter().filter(is_own).all(|slot| self.slots[*form].contains(slot));
        (0..self.slots.len()).filter(has_all).collect()
    }
}

impl<'a> NameTable<'a> {
    pub fn new_slot(&mut self, content: Content) -> Slot {
        let path = self.open.clone();
        self.slots.push(SlotFacts { path, content, ..SlotFacts::default() });
        Slot(self.slots.len() - 1)
    }

    /// Gives the repetition's length slot.
    pub fn open_repetition(&mut self) -> Slot {
        let [length, _index] = [(); 2].map(|()| self.new_slot(Content::default()));
        self.open.push(length);
        length
    }

    pub fn leave_repetition(&mut self) {
        self.open.pop();
    }

    pub fn close_repetition(
        &mut self,
        slot: Slot,
        ranges: Vec<Bounds>,
        body: Part,
        layout: Layout,
    ) -> Kind {
        self.open.retain(|&length| length != slot);
        let length = Scalar { slot, ranges, format: Format::Hidden };
        let (until, kept, has_sizes) = Default::default();
        Kind::Repetition(Box::new(Repetition { length, body, layout, until, kept, has_sizes }))
    }

    pub fn index(&self, span: Span) -> Result<Slot> {
        let Some(length) = self.open.last() else {
            refuse!(span, "`index` has nothing to count here", "use it inside a `repeat` or a list")
        };
        Ok(length.index())
    }

    pub fn view(&self, name: &str, span: Span) -> Result<View> {
        let Some(binding) = self.bindings.iter().rfind(|binding| binding.name == name) else {
            let guess = text::did_you_mean(name, self.bindings.iter().map(|binding| binding.name));
            let remedy = format!(
                "name a value before you use it, as in `{name}: 1..=100`; fixed text needs quotes"
            );
            return Err(Error::new(span, format!("no value is named `{name}`{guess}"), remedy));
        };
        let level = self.running_levels(binding.slot);
        if binding.is_partial && level >= binding.level {
            refuse!(
                span,
                "only some forms of its line have `{name}`",
                "use it in its own form, or in a `where` line right under the forms"
            );
        }
        Ok(View { slot: binding.slot, level, indices: Vec::new() })
    }

    fn running_levels(&self, slot: Slot) -> usize {
        let path = self.slots[slot.0].path.iter().zip(&self.open);
        path.take_while(|(around, open)| around == open).count()
    }

    /// Makes `name` stand for the value of `part`, or for all its values if it is a list.
    pub fn bind(&mut self, name: &'a str, span: Span, part: &mut Part) -> Result<()> {
        if KEYWORDS.contains(&name) {
            refuse!(
                span,
                "`{name}` is a word of the language",
                "pick another name, such as `{name}_`"
            );
        }
        let is_live =
            |old: &Binding| old.name == name && self.running_levels(old.slot) >= old.level;
        if self.bindings.iter().any(is_live) {
            refuse!(span, "another value is named `{name}` already", "pick another name");
        }
        let mut slot = self.slot_of(part);
        if let Some(shared) = self.siblings.iter().find(|old| old.name == name).map(|old| old.slot)
        {
            let [own, other] = [slot, shared].map(|slot| &self.slots[slot.0]);
            let is_alike = own.is_text() && other.is_text() || own.content == other.content;
            if !is_alike || own.depth() != other.depth() || own.name.is_some() {
                refuse!(
                    span,
                    "`{name}` is another kind of value in an earlier form",
                    "pick another name"
                );
            }
            move_to_slot(part, slot, shared);
            slot = shared;
        }
        self.slots[slot.0].name.get_or_insert(name.into());
        self.bindings.push(Binding { name, slot, level: self.open.len(), is_partial: false });
        Ok(())
    }

    /// The one slot that holds a part's values. A part with no such slot is known by its spelling.
    fn slot_of(&mut self, part: &mut Part) -> Slot {
        match &mut part.kind {
            Kind::Scalar(Scalar { slot, .. }) | Kind::Spelled(slot, _) => *slot,
            Kind::Word { inner, .. } => self.slot_of(inner),
            Kind::Repetition(repetition) => {
                self.open.push(repetition.length.slot);
                let slot = self.slot_of(&mut repetition.body);
                self.open.pop();
                slot
            }
            _ => {
                let slot = self.new_slot(Content::Spelling);
                part.kind = Kind::Spelled(slot, Box::new(part.clone()));
                slot
            }
        }
    }

    pub fn begin_line(&self) -> Forms {
        Forms { first_binding: self.bindings.len(), slots: Vec::new() }
    }

    /// The next form does not see this one's names.
    pub fn end_form(&mut self, line: &mut Forms) {
        let own = self.bindings.split_off(line.first_binding);
        let with_lengths = |binding: &Binding| {
            let lengths = self.slots[binding.slot.0].path.iter().skip(self.open.len());
            lengths.copied().chain([binding.slot]).collect::<Vec<_>>()
        };
        line.slots.push(own.iter().flat_map(with_lengths).collect());
        self.siblings.extend(own);
    }

    pub fn end_line(&mut self, line: &Forms) {
        for binding in &self.siblings {
            self.slots[binding.slot.0].is_optional |= line.slots.len() > 1;
        }
        self.bindings.append(&mut self.siblings);
    }

    /// From here on, a name that only some forms have is of use only once its repetition has ended.
    pub fn hide_partial(&mut self, line: &Forms) {
        for binding in &mut self.bindings[line.first_binding..] {
            binding.is_partial = line.forms_with(&[binding.slot]).len() < line.slots.len();
            if binding.is_partial {
                binding.level = self.open.len();
            }
        }
    }
}

fn move_to_slot(part: &mut Part, from: Slot, to: Slot) {
    match &mut part.kind {
        Kind::Scalar(Scalar { slot, .. }) | Kind::Spelled(slot, _) if *slot == from => *slot = to,
        _ => part.children_mut().iter_mut().for_each(|child| move_to_slot(child, from, to)),
    }
}
