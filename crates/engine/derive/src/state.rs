//! `#[derive(State)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Error, Fields, Ident, LitStr, Member, Path, Result, Type};

/// A struct, or one variant of an enum.
struct Variant<'a> {
    path: TokenStream,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    member: Member,
    ty: &'a Type,
    /// The variables that hold the field: of `self`, and of the source of a copy.
    bindings: [Ident; 2],
    name: String,
    group: String,
    role: Role,
    visit: Option<Path>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Part,
    Scratch,
    Entity,
    Entities,
}

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let variants = variants(input)?;
    let is_enum = matches!(input.data, Data::Enum(_));
    let fields = || variants.iter().flat_map(|variant| &variant.fields);

    let mut generics = input.generics.clone();
    if generics.type_params().next().is_some() {
        for bound in fields().flat_map(|field| field.bounds(is_enum)) {
            generics.make_where_clause().predicates.push(syn::parse2(bound)?);
        }
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();

    let has_groups = fields().filter_map(Field::has_groups);
    let copies = variants.iter().map(Variant::copy_in_place);
    let replacements = variants.iter().filter(|_| is_enum).map(Variant::replace);
    let visit_fields = (0_i64..).zip(&variants).map(|(number, variant)| {
        let (pattern, visits) =
            (variant.pattern(0), variant.fields.iter().map(Field::visit_fields));
        let number = is_enum.then(|| quote!(__visitor.field(__N::TEXT, #number);));
        quote!(#pattern => { #number #(#visits)* })
    });
    let visit_groups = variants.iter().map(|variant| {
        let (pattern, visits) =
            (variant.pattern(0), variant.fields.iter().map(Field::visit_groups));
        quote!(#pattern => { #(#visits)* })
    });
    let ident = &input.ident;
    let generic = quote!(<__N: ::worldfan_replay::Name, __V: ::worldfan_replay::StateVisitor>);
    Ok(quote! {
        #[automatically_derived]
        impl #parameters ::worldfan_replay::State for #ident #arguments #bounds {
            const HAS_GROUPS: bool = false #(|| #has_groups)*;

            #[inline]
            fn copy_from(&mut self, __source: &Self) {
                match (&mut *self, __source) { #(#copies)* #(#replacements)* }
            }

            #[inline]
            fn visit_fields #generic(&self, __visitor: &mut __V) {
                match self { #(#visit_fields)* }
            }

            #[inline]
            fn visit_groups #generic(&self, __visitor: &mut __V) {
                match self { #(#visit_groups)* }
            }
        }
    })
}

fn variants(input: &DeriveInput) -> Result<Vec<Variant<'_>>> {
    refuse_attribute(&input.attrs)?;
    let refuse = |reason| Err(Error::new_spanned(&input.ident, reason));
    match &input.data {
        Data::Struct(data) => Ok(vec![Variant::new(quote!(Self), &data.fields, false)?]),
        Data::Enum(data) if data.variants.is_empty() => {
            refuse("an enum with no variant cannot be state")
        }
        Data::Enum(data) => (data.variants.iter())
            .map(|syn::Variant { attrs, ident, fields, .. }| {
                refuse_attribute(attrs)?;
                Variant::new(quote!(Self::#ident), fields, true)
            })
            .collect(),
        Data::Union(_) => {
            refuse("a union cannot be state, since its field is unknown: use an enum")
        }
    }
}

fn refuse_attribute(attributes: &[Attribute]) -> Result<()> {
    match attributes.iter().find(|attribute| attribute.path().is_ident("state")) {
        Some(attribute) => Err(Error::new_spanned(attribute, "`#[state(..)]` belongs on a field")),
        None => Ok(()),
    }
}

impl<'a> Variant<'a> {
    fn new(path: TokenStream, fields: &'a Fields, is_enum: bool) -> Result<Self> {
        // A wrapper of one value adds nothing to its name.
        let is_wrapper = !is_enum && fields.len() == 1;
        let fields = fields.iter().enumerate().map(|(at, field)| Field::new(field, at, is_wrapper));
        Ok(Self { path, fields: fields.collect::<Result<_>>()? })
    }

    fn pattern(&self, side: usize) -> TokenStream {
        let (path, members) = (&self.path, self.fields.iter().map(|field| &field.member));
        let bindings = self.fields.iter().map(|field| &field.bindings[side]);
        quote!(#path { #(#members: #bindings),* })
    }

    fn copy_in_place(&self) -> TokenStream {
        let ([own, source], copies) =
            ([0, 1].map(|side| self.pattern(side)), self.fields.iter().map(Field::copy));
        quote!((#own, #source) => { #(#copies)* })
    }

    /// The arm for a target that is another variant.
    fn replace(&self) -> TokenStream {
        let (path, source) = (&self.path, self.pattern(1));
        let clones = self.fields.iter().map(|Field { member, ty, bindings: [_, source], .. }| {
            quote_spanned!(ty.span()=> #member: <#ty as ::core::clone::Clone>::clone(#source))
        });
        quote!(#[allow(unreachable_patterns)] (_, #source) => *self = #path { #(#clones),* },)
    }
}

impl<'a> Field<'a> {
    fn new(field: &'a syn::Field, position: usize, is_wrapper: bool) -> Result<Self> {
        let name = match &field.ident {
            Some(ident) => ident.unraw().to_string(),
            None if is_wrapper => String::new(),
            None => position.to_string(),
        };
        let mut parsed = Self {
            member: field.ident.clone().map_or(position.into(), Member::Named),
            ty: &field.ty,
            bindings: ["own", "source"].map(|side| format_ident!("__{side}_{position}")),
            group: name.clone(),
            name,
            role: Role::Part,
            visit: None,
        };
        let mut seen = Vec::new();
        for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("state")) {
            attribute.parse_nested_meta(|meta| {
                let key = meta.path.require_ident()?.to_string();
                if let Some(earlier) = seen.iter().find(|earlier: &&String| clash(earlier, &key)) {
                    return Err(meta.error(format!("`{key}` cannot go with `{earlier}`")));
                }
                match key.as_str() {
                    "scratch" => parsed.role = Role::Scratch,
                    "entity" => parsed.role = Role::Entity,
                    "entities" => parsed.role = Role::Entities,
                    "flatten" => parsed.name.clear(),
                    "name" => parsed.name = meta.value()?.parse::<LitStr>()?.value(),
                    "group" => parsed.group = meta.value()?.parse::<LitStr>()?.value(),
                    "visit" => parsed.visit = Some(meta.value()?.parse()?),
                    _ => return Err(meta.error(KEYS)),
                }
                seen.push(key);
                Ok(())
            })?;
        }
        Ok(parsed)
    }

    /// What the field's type must implement, where that depends on a type parameter.
    fn bounds(&self, is_in_enum: bool) -> impl Iterator<Item = TokenStream> {
        let ty = self.ty;
        let is_state = self.role != Role::Scratch && self.visit.is_none();
        let is_cloned = is_in_enum || self.visit.is_some();
        let state = is_state.then(|| quote!(#ty: ::worldfan_replay::State));
        state.into_iter().chain(is_cloned.then(|| quote!(#ty: ::core::clone::Clone)))
    }

    /// The path of an item of `State`, with errors pointing at the field's type.
    fn item(&self, item: &str) -> TokenStream {
        let (ty, item) = (self.ty, Ident::new(item, self.ty.span()));
        quote_spanned!(ty.span()=> <#ty as ::worldfan_replay::State>::#item)
    }

    fn has_groups(&self) -> Option<TokenStream> {
        match self.role {
            Role::Entity | Role::Entities => Some(quote!(true)),
            Role::Part if self.visit.is_none() => Some(self.item("HAS_GROUPS")),
            Role::Part | Role::Scratch => None,
        }
    }

    fn copy(&self) -> Option<TokenStream> {
        let Self { ty, bindings: [own, source], .. } = self;
        let copy = match self.visit {
            Some(_) => quote_spanned!(ty.span()=> <#ty as ::core::clone::Clone>::clone_from),
            None => self.item("copy_from"),
        };
        (self.role != Role::Scratch).then(|| quote!(#copy(#own, #source);))
    }

    fn visit_fields(&self) -> Option<TokenStream> {
        let own = &self.bindings[0];
        (self.role == Role::Part).then(|| match &self.visit {
            Some(visit) => quote!(#visit(#own, __visitor);),
            None => self.visit_named("visit_fields", &self.name),
        })
    }

    fn visit_groups(&self) -> Option<TokenStream> {
        let (own, group) = (&self.bindings[0], &self.group);
        let visit_entity = |id: TokenStream, value: TokenStream| {
            let group =
                quote!(<::worldfan_replay::Nested<__N, __Name> as ::worldfan_replay::Name>::TEXT);
            match &self.visit {
                Some(visit) => quote!(__visitor.entity(#group, #id); #visit(#value, __visitor);),
                None => quote!(::worldfan_replay::State::visit(#value, #group, #id, __visitor);),
            }
        };
        let visits = match self.role {
            Role::Part if self.visit.is_none() => {
                return Some(self.visit_named("visit_groups", group));
            }
            Role::Part | Role::Scratch => return None,
            Role::Entity => visit_entity(quote!(0), quote!(#own)),
            Role::Entities => {
                let each = visit_entity(quote!(__id as u64), quote!(__each));
                let iter = quote_spanned!(self.ty.span()=> iter());
                quote!(for (__id, __each) in #own.#iter.enumerate() { #each })
            }
        };
        Some(with_name(group, &visits))
    }

    fn visit_named(&self, method: &str, name: &str) -> TokenStream {
        let (method, own) = (self.item(method), &self.bindings[0]);
        with_name(
            name,
            &quote!(#method::<::worldfan_replay::Nested<__N, __Name>, __V>(#own, __visitor);),
        )
    }
}

const KEYS: &str = "expected `scratch`, `entity`, `entities`, `flatten`, `name = \"..\"`, \
    `group = \"..\"` or `visit = function`";

/// Whether one of two keys would undo the other, or be ignored.
fn clash(first: &str, second: &str) -> bool {
    let both_in = |keys: &[&str]| keys.contains(&first) && keys.contains(&second);
    first == second
        || [first, second].contains(&"scratch")
        || both_in(&["entity", "entities", "flatten", "name"])
        || both_in(&["visit", "flatten", "name"])
}

/// A block in which `__Name` stands for `name`.
fn with_name(name: &str, statements: &TokenStream) -> TokenStream {
    quote!({
        struct __Name;
        impl ::worldfan_replay::Name for __Name {
            const TEXT: &'static str = #name;
        }
        #statements
    })
}
