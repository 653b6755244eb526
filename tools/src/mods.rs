use crate::report;
use inkfolk::{
    Diagnostic, Folders, PartCatalog, Result,
    catalog::{ModInfo, ModState},
};

#[derive(clap::Args)]
pub struct Mods {
    /// Switches a mod on
    #[arg(long, value_name = "ID")]
    on: Vec<String>,
    /// Switches a mod off, and keeps its files
    #[arg(long, value_name = "ID")]
    off: Vec<String>,
}

fn all(folders: &Folders) -> Result<Vec<ModInfo>> {
    let catalog = PartCatalog::scan(folders, &mut Vec::new())?;
    Ok([catalog.mods(), catalog.idle_mods()].concat())
}

impl Mods {
    pub fn run(&self, folders: &Folders) -> Result<()> {
        let mods = all(folders)?;
        if let Some(id) =
            self.on.iter().chain(&self.off).find(|id| mods.iter().all(|info| info.id != **id))
        {
            return Err(Diagnostic::error(format!("there is no mod `{id}`"))
                .suggest(id, mods.iter().map(|info| &info.id)));
        }
        for (ids, on) in [(&self.on, true), (&self.off, false)] {
            mods.iter()
                .filter(|info| ids.contains(&info.id))
                .try_for_each(|info| info.switch(on))?;
        }
        let line = |info: ModInfo| {
            let state = match info.state {
                ModState::Loaded => "loaded".to_owned(),
                ModState::Off => "off".to_owned(),
                ModState::Disabled(cause) => cause.message,
            };
            format!("{} {}    {}    {state}\n", info.id, info.version, info.path.display())
        };
        Folders::user_mods()
            .iter()
            .for_each(|folder| report::say(&format!("Your own mods go in {}", folder.display())));
        report::print(&String::from_iter(all(folders)?.into_iter().map(line)))
    }
}
