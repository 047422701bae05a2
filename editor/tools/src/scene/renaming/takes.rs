//! The names in a take.

use cuewire_shared::doc::{Bundle, Name, Table, Take};

use super::templates::renamed_path;
use super::{Named, Renaming};

impl Renaming {
    /// For a take of the scene `name`, given the project as it was.
    pub fn in_take(&self, before: &Bundle, name: &Name, take: &mut Take) {
        let is_own = self.owner.as_ref().is_none_or(|owner| owner == name);
        if self.named == Named::Variable {
            self.rekey(&mut take.variables);
            let earlier = take.earlier.iter_mut().map(|play| &mut play.answers);
            for answer in
                earlier.chain([&mut take.answers]).flat_map(|it| it.values_mut()).flatten()
            {
                self.rekey(&mut answer.sets);
                self.rekey(&mut answer.before);
            }
        } else if self.named == Named::Actor && is_own {
            self.rekey(&mut take.roles);
            take.roles.values_mut().for_each(|member| self.replace(member));
        }
        self.in_keys(before, name, &mut take.answers);
        self.in_keys(before, name, &mut take.outcomes);
        for play in &mut take.earlier {
            self.in_keys(before, &play.scene, &mut play.answers);
            self.in_keys(before, &play.scene, &mut play.outcomes);
            if self.named == Named::Scene {
                self.replace(&mut play.scene);
            }
        }
    }

    /// Each is `step` or `scene/step`.
    fn in_keys<V: Clone>(&self, before: &Bundle, own: &Name, table: &mut Table<V>) {
        let renamed = |key: &Name| match (self.named, key.rsplit_once('/')) {
            (Named::Scene, Some((scene, step))) => {
                Some(format!("{}/{step}", self.names.get(scene)?))
            }
            (Named::Node, Some((scene, step))) => {
                Some(format!("{scene}/{}", renamed_path(before, &scene.into(), step, self)?))
            }
            (Named::Node, None) => renamed_path(before, own, key, self),
            _ => None,
        };
        let entries = std::mem::take(table).into_iter();
        *table =
            entries.map(|(key, value)| (renamed(&key).map_or(key, Name::from), value)).collect();
    }
}
