//! `#[derive(Outcome)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Ident, LitInt, LitStr, Result, parse_quote};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let (mut name, mut version) = (snake_case(&input.ident), 1_u32);
    for attribute in input.attrs.iter().filter(|it| it.path().is_ident("outcome")) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("name") {
                name = meta.value()?.parse::<LitStr>()?.value();
            } else if meta.path.is_ident("version") {
                version = meta.value()?.parse::<LitInt>()?.base10_parse()?;
            } else {
                return Err(meta.error("expected `name = \"...\"` or `version = N`"));
            }
            Ok(())
        })?;
    }
    let body = match &input.data {
        Data::Struct(data) => columns(&input.ident, &data.fields)?,
        Data::Enum(data) => text(&input.ident, data)?,
        Data::Union(_) => return Err(Error::new_spanned(&input.ident, "a union is no outcome")),
    };
    let mut generics = input.generics.clone();
    generics
        .type_params_mut()
        .for_each(|it| it.bounds.push(parse_quote!(::worldfan_core::Outcome)));
    let (ident, (parameters, arguments, bounds)) = (&input.ident, generics.split_for_impl());
    Ok(quote! {
        #[automatically_derived]
        impl #parameters ::worldfan_core::Outcome for #ident #arguments #bounds {
            const NAME: &'static str = #name;
            const SIMULATION_VERSION: u32 = #version;
            #body
        }
    })
}

/// A struct is its fields' columns, in order. One that wraps a single value is that value.
fn columns(ident: &Ident, fields: &Fields) -> Result<TokenStream> {
    if fields.is_empty() || (matches!(fields, Fields::Unnamed(_)) && fields.len() > 1) {
        return Err(Error::new_spanned(
            ident,
            "an outcome needs named fields, to name its columns",
        ));
    }
    let mut attributes = fields.iter().flat_map(|field| &field.attrs);
    if let Some(attribute) = attributes.find(|it| it.path().is_ident("outcome")) {
        return Err(Error::new_spanned(attribute, "`#[outcome]` belongs on the type"));
    }
    let members = Vec::from_iter(fields.members());
    let types = Vec::from_iter(fields.iter().map(|field| {
        let kind = &field.ty;
        quote_spanned!(kind.span()=> <#kind as ::worldfan_core::Outcome>)
    }));
    let names = Vec::from_iter(fields.iter().map(|field| match &field.ident {
        Some(ident) => {
            let own = ident.unraw().to_string();
            quote!(&[name, if name.is_empty() { "" } else { "_" }, #own].concat())
        }
        None => quote!(name),
    }));
    Ok(quote! {
        const WIDTH: usize = #(#types::WIDTH)+*;
        const HAS_ROWS: bool = #(#types::HAS_ROWS)||*;

        fn columns(name: &str, table: ::worldfan_core::Table) -> ::worldfan_core::Table {
            #(let table = #types::columns(#names, table);)*
            table
        }

        fn tables(name: &str, tables: &mut ::std::vec::Vec<::worldfan_core::Table>) {
            #(#types::tables(#names, tables);)*
        }

        #[inline]
        fn write(&self, row: &mut [i32]) {
            #(#types::write(&self.#members, row); let row = &mut row[#types::WIDTH..];)*
            let _ = row;
        }

        #[inline]
        fn write_tables(&self, values: &mut [i32]) -> usize {
            let used = 0;
            #(let used = used + #types::write_tables(&self.#members, &mut values[used..]);)*
            used
        }

        #[inline]
        fn read(row: &mut &[i32], tables: &mut &[i32]) -> ::core::option::Option<Self> {
            ::core::option::Option::Some(Self { #(#members: #types::read(row, tables)?),* })
        }
    })
}

/// An enum is a text column of its variants' names.
fn text(ident: &Ident, data: &DataEnum) -> Result<TokenStream> {
    if data.variants.is_empty() || data.variants.iter().any(|it| !it.fields.is_empty()) {
        return Err(Error::new_spanned(
            ident,
            "an enum in an outcome needs variants without fields",
        ));
    }
    let variants = Vec::from_iter(data.variants.iter().map(|variant| &variant.ident));
    let texts = variants.iter().map(|variant| snake_case(variant));
    let positions = Vec::from_iter(0..variants.len() as i32);
    Ok(quote! {
        const WIDTH: usize = 1;

        fn columns(name: &str, table: ::worldfan_core::Table) -> ::worldfan_core::Table {
            let own = <Self as ::worldfan_core::Outcome>::NAME;
            table.text(if name.is_empty() { own } else { name }, [#(#texts),*])
        }

        #[inline]
        fn write(&self, row: &mut [i32]) {
            row[0] = match self { #(Self::#variants => #positions),* };
        }

        #[inline]
        fn read(row: &mut &[i32], _: &mut &[i32]) -> ::core::option::Option<Self> {
            match *row.split_off_first()? {
                #(#positions => ::core::option::Option::Some(Self::#variants),)*
                _ => ::core::option::Option::None,
            }
        }
    })
}

/// It goes into digests, so no library's upgrade may change it. `SIRModel` is `sir_model`.
fn snake_case(ident: &Ident) -> String {
    let letters = Vec::from_iter(ident.unraw().to_string().chars());
    let mut name = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let ends_acronym = letters.get(at + 1).is_some_and(char::is_ascii_lowercase);
        let follows_word = at > 0 && (!letters[at - 1].is_ascii_uppercase() || ends_acronym);
        if letter.is_ascii_uppercase() && follows_word && !name.ends_with('_') {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
